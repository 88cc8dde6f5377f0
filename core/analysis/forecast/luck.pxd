cimport cython

ctypedef unsigned long long bits_t

cdef bits_t MASK, _STEP, _FIRST, _SECOND

cdef inline bits_t _mixed(bits_t bits) noexcept

@cython.final
cdef class Luck:
    cdef bits_t _fight
    cdef public bits_t position
    cdef public long long draws
    cpdef void begin(self, bits_t seed, bits_t fight) noexcept
    cpdef inline void turn_to(self, bits_t round_number, bits_t moment) noexcept
    cpdef inline bits_t draw(self) noexcept
    cpdef inline int die(self, int sides) noexcept
    cpdef inline int pick(self, int count) noexcept
