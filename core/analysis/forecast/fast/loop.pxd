cimport cython

from core.analysis.forecast.fast.pieces cimport Facts, Fighter, Kit, Knack, Tie, Weapon
from core.analysis.forecast.fast.plan cimport Plan
from core.analysis.forecast.fast.trees cimport RollTrees
from core.analysis.forecast.luck cimport Luck

cdef int BY_CREATURE, BY_SIDE, EACH_ROUND, FOES_FIRST, PARTY_FIRST, SKILL_OFFSET
cdef int AFTERMATH, MOST_ROUNDS, GOING, LOST, RAN, UNDECIDED, WON, FEARLESS, WHOLE_TURN

@cython.final
cdef class Loop:
    cdef Plan _plan
    cdef Luck _luck
    cdef RollTrees _trees
    cdef public list everyone
    cdef list _facts, _party, _foes, _order, _queue, _marked, _pool
    cdef dict _by_id
    cdef object _kit_of
    cdef public int rounds, end
    cdef int _now, _round, _party_up, _foes_up, _foes_come, _to_come
    cdef int _losses_before, _shaken, _party_rolled, _foes_rolled
    cdef bint _morale_due, _wavering, _ties, _fighting, _party_has_rolled, _foes_have_rolled

    @cython.locals(turn=long, one=Fighter, actor=Fighter)
    cpdef void fight(self, int number)
    @cython.locals(one=Fighter)
    cpdef void aftermath(self)
    @cython.locals(one=Fighter)
    cdef bint _any_in_danger(self, bint restless)
    @cython.locals(lane=int, count=int, one=Fighter, start=Fighter)
    cdef void _draw_up(self)
    @cython.locals(start=Fighter)
    cdef list _these(self, list starts)
    @cython.locals(one=Fighter)
    cdef void _start(self)
    @cython.locals(one=Fighter)
    cdef bint _is_surprised(self, list enemies, bint given)
    @cython.locals(ends=list, one=Fighter, user=Fighter)
    cdef void _first_move(self)
    @cython.locals(body=Facts)
    cdef void _become(self, Fighter one, int answer)
    cdef void _stands(self, Fighter one, int change)
    cdef void _apply(self, int rule, Fighter one, int amount)
    cdef int _is(self, int rule, Fighter one)
    cdef void _flee(self, Fighter one)
    cdef Kit _kit(self, Fighter one)
    cdef void _after_step(self)
    cdef int _losses(self)
    @cython.locals(one=Fighter, tie=Tie, holder=Fighter)
    cdef void _loosen_grips(self)
    @cython.locals(one=Fighter)
    cdef int _judged(self)
    @cython.locals(one=Fighter, like=Fighter)
    cdef void _check_morale(self)
    cdef int _rating(self, Fighter one)
    cdef void _next_turn(self)
    @cython.locals(one=Fighter)
    cdef void _move_on(self)
    @cython.locals(one=Fighter, step=int, tie=Tie, anchor=Fighter)
    cdef void _finish_turn(self, Fighter actor)
    @cython.locals(one=Fighter)
    cdef void _begin_round(self)
    cdef bint _party_goes_first(self)
    @cython.locals(one=Fighter)
    cdef bint _is_ready(self, list side)
    @cython.locals(one=Fighter)
    cdef void _order_sides(self, bint party_first)
    @cython.locals(one=Fighter, before=Fighter)
    cdef void _order_creatures(self, bint by_rolls, bint afresh)
    cdef bint _acts(self, Fighter actor)
    @cython.locals(living=int, one=Fighter)
    cdef bint _may_change_stance(self, Fighter actor)
    cdef bint _changes_stance(self, Fighter one)
    cdef bint _at_hand(self, Fighter user, Knack power)
    @cython.locals(allies=list, power=Knack, one=Fighter)
    cdef bint _cares(self, Fighter healer)
    @cython.locals(power=Knack, one=Fighter, count=int)
    cdef bint _uses_harmful_power(self, Fighter user)
    cdef int _pick(self, int count)
    @cython.locals(routines=list, routine=list, count=int, weapon=Weapon, target=Fighter)
    cdef bint _attacks(self, Fighter attacker)
    @cython.locals(routine=list, weapon=Weapon, one=Fighter)
    cdef list _first_that_harms(self, list routines, Fighter attacker)
    @cython.locals(one=Fighter)
    cdef bint _has_front(self, list side)
    @cython.locals(one=Fighter, side=list, room=int)
    cdef bint _in_line(self, Fighter fighter)
    @cython.locals(one=Fighter, marked=Fighter, side=list, room=int, lane=int, count=int)
    cdef Fighter _target(self, Fighter attacker, bint missile)
    @cython.locals(body=Facts)
    cdef bint _hits(self, int bonus, bint missile, Fighter target)
    cdef void _use(self, Fighter user, Knack power, list targets)
    @cython.locals(one=Fighter)
    cdef void _spells_go_off(self)
    @cython.locals(one=Fighter)
    cdef void _unleash(self, Fighter user, Knack power, list targets)
    @cython.locals(one=Fighter)
    cdef void _turn_undead(self, Knack power, list undead)
    @cython.locals(one=Fighter)
    cdef list _weakest_first(self, list targets, int budget, bint at_least_one)
