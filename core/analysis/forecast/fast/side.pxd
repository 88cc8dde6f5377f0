cimport cython

from core.analysis.forecast.fast.pieces cimport Fighter
from core.analysis.forecast.luck cimport Luck

cdef int NOBODY

@cython.final
cdef class Places:
    cdef int[::1] at
    cdef public int count
    @cython.locals(gap=int, index=int)
    cdef inline void hold(self, int place, bint held) noexcept

@cython.final
cdef class Side:
    cdef public list members
    cdef public Places standing
    cdef public bint focused_on, fallen_too
    cdef list _everyone
    cdef int[::1] _marked
    cdef Places _in_front
    cdef Luck _luck
    cdef int _abreast
    cdef inline void clear(self) noexcept
    cdef inline void recount(self, Fighter one) noexcept
    cdef inline bint in_line(self, Fighter one) noexcept
    cdef inline int target(self, bint missile) except -1
    @cython.locals(place=int, one=Fighter)
    cdef int _by_tactics(self, bint missile) except -1
    cdef bint _is_exposed(self, Fighter one, bint missile) noexcept
    cdef inline int _at_random(self, bint missile) noexcept
