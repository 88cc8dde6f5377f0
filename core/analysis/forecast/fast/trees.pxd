cimport cython

from core.analysis.forecast.luck cimport Luck, bits_t

cdef bits_t _SCATTER

@cython.final
cdef class RollTrees:
    cdef Luck _luck
    cdef object _learn
    cdef int _size, _count
    cdef public long used
    cdef bits_t[::1] _keys, _tops
    cdef int[::1] _roots, _branches
    @cython.locals(place=long)
    cdef inline long _place_of(self, bits_t key) noexcept
    cdef inline bits_t _key(self, bits_t rule, bits_t state, bits_t amount) noexcept
    @cython.locals(node=long, draw=bits_t)
    cpdef inline int ask(self, int rule, int state, int amount) except -1
    @cython.locals(fork=long, branch=long, taken=long)
    cpdef grow(self, int rule, int state, int amount, path, int answer)
    cdef void _write(self, long root, long branch, int node) except *
    @cython.locals(fork=long, place=long, old_tops=bits_t[::1], old_branches=int[::1])
    cdef long _new_fork(self, tops) except -1
    cdef _rehash(self)
