cimport cython

from core.analysis.forecast.fast.pieces cimport Fighter
from core.analysis.forecast.luck cimport Luck

@cython.final
cdef class Places:
    cdef int[::1] at
    cdef public int count
    @cython.locals(gap=int)
    cdef inline void add(self, int place) noexcept
    @cython.locals(kept=int, index=int, other=int)
    cdef inline void remove(self, int place) noexcept

@cython.final
cdef class Side:
    cdef public list members
    cdef public Places standing
    cdef public bint focused_on, fallen_too
    cdef list _everyone, _marked
    cdef Places _in_front
    cdef Luck _luck
    cdef int _abreast
    cpdef int clear(self) except -1
    cpdef void stands_up(self, Fighter one) noexcept
    cpdef void goes_down(self, Fighter one) noexcept
    cpdef bint in_line(self, Fighter one) noexcept
    @cython.locals(marked=Fighter)
    cpdef Fighter target(self, bint missile)
    cdef bint _is_exposed(self, Fighter one, bint missile) noexcept
    @cython.locals(rank=Places, count=int)
    cdef inline Fighter _at_random(self, bint missile)
