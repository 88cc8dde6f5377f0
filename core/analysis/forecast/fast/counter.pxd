cimport cython

from core.analysis.forecast.fast.loop cimport Loop
from core.analysis.forecast.fast.pieces cimport Fighter

@cython.final
cdef class FightCounter:
    cdef int _party
    cdef public long fights, bleed_outs
    cdef public int[::1] died_in, out_in, bled_in, bled_out, worst, injured, failing, first_worst
    cdef int[::1] _alike, _first_alike
    cpdef count(self, Loop loop, long fights)
    @cython.locals(one=Fighter, dead=int, bled=bint, shape=int)
    cdef _note(self, Loop loop)
