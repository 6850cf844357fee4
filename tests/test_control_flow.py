"""The control-flow graph: its slices, its cycles and the solver over it."""

from flake8_agentcap.semantic import cycles, dataflow
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable, sliced
from flake8_agentcap.semantic.control_flow.terms import Constant, Place, Read, Variable

DONE, NOISE = Place(Variable("done", None)), Place(Variable("noise", None))


def store(place, then):
    return Node(Kind.STORE, term=Constant(True), place=place, note=place.name, next=[then])


def branch(place, true, false):
    return Node(Kind.TEST, term=Read(place), note=f"if {place.name}", next=[true, false])


def notes_of_slice(entry):
    kept = sliced(entry, lambda node: node.kind is Kind.ASK, lambda node: node.kind is Kind.DOUBT)
    return {node.note for node in reachable([kept])} - {""}


def test_a_slice_keeps_the_tests_that_decide_and_the_stores_that_they_read():
    ask, end = Node(Kind.ASK, note="ask"), Node(Kind.EXIT, note="end")
    decides = branch(DONE, end, ask)
    ask.next.append(store(NOISE, store(DONE, branch(NOISE, Node(next=[decides]), decides))))
    assert notes_of_slice(ask) == {"ask", "done", "if done", "end"}


def test_a_label_stays_only_with_a_branch_that_decides():
    ask, end = Node(Kind.ASK), Node(Kind.EXIT)
    decides = Node(Kind.CHOICE, next=[Node(Kind.DOUBT, note="leaves", next=[end]), ask])
    ask.next.append(Node(Kind.CHOICE, next=[Node(Kind.DOUBT, note="goes on anyway", next=[decides]), decides]))
    assert notes_of_slice(ask) == {"leaves"}


def test_a_place_holds_what_lies_within_it():
    assert DONE.holds(DONE.at("a", "b"))
    assert not DONE.at("a").holds(DONE)
    assert DONE.at("a").overlaps(DONE)
    assert not DONE.at("a").overlaps(DONE.at("b"))


def test_components_are_the_cycles_alone():
    edges = ["ab", "bc", "cb", "cd", "dd", "de"]
    assert cycles.components(map(tuple, edges)) == [["b", "c"], ["d"]]


def test_the_solver_carries_facts_round_a_cycle():
    inputs = {"a": "b", "b": "c", "c": "ad", "d": ""}

    def rule(node, facts):
        return frozenset(node).union(*(facts[source] for source in inputs[node]))

    found = dataflow.solve(inputs, inputs.get, rule, frozenset())
    assert found == {"a": set("abcd"), "b": set("abcd"), "c": set("abcd"), "d": {"d"}}
