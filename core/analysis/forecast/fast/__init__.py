"""The fight a second time, as a loop over small integers that asks the plain rules whatever it has not learnt.

`loop`, `pieces` and `trees` are plain Python, which Cython compiles with the types in the .pxd files beside them.
"""
