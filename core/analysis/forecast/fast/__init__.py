"""The fight a second time, as a loop over small integers that asks the plain rules whatever it has not learnt.

Each module with a .pxd file beside it is plain Python, which Cython compiles with the C types in that file.
"""
