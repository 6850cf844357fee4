"""Branches, loops, jumps and exceptions."""

from __future__ import annotations

from flake8_agentcap import ir
from js_bridge.lowering.context import Context, statement
from js_bridge.lowering.scopes import block_names, bound_names
from js_bridge.syntax import Syntax, field, has_token, parts, unwrap

_LOOPS = ("do_statement", "for_in_statement", "for_statement", "while_statement")
_EXITS = (ir.Jump, ir.Raise, ir.Return)


@statement("expression_statement")
def _expression_statement(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    inner = parts(node)[0]
    if inner.type == "internal_module":  # the grammar takes some namespaces for expressions
        context.statement(inner, out)
    elif inner.type == "unary_expression" and has_token(inner, "void"):  # it only marks a promise as left on purpose
        out.append(context.expression(field(inner, "argument")))
    else:
        out.append(context.expression(inner))


@statement("statement_block")
def _block(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    out += context.block(node)


@statement("with_statement")
def _with(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    out.append(context.expression(field(node, "object")))
    out += context.block(field(node, "body"))


@statement("if_statement")
def _if(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    test = context.expression(field(node, "condition"))
    body = context.block(field(node, "consequence"))
    alternative = node.child_by_field_name("alternative")
    otherwise = [] if alternative is None else context.block(parts(alternative)[0])
    out.append(ir.If(*context.at(node), test, body, otherwise))


@statement("return_statement", "throw_statement")
def _exit(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    operands = parts(node)
    value = context.expression(operands[0]) if operands else None
    out.append((ir.Return if node.type == "return_statement" else ir.Raise)(*context.at(node), value))


@statement("try_statement")
def _try(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    body = context.block(field(node, "body"))
    handlers = [_handler(context, clause) for clause in node.children_by_field_name("handler")]
    finalizer = node.child_by_field_name("finalizer")
    final = [] if finalizer is None else context.block(field(finalizer, "body"))
    out.append(ir.Try(*context.at(node), body, handlers, [], final))


def _handler(context: Context, node: Syntax) -> ir.Handler:
    handler = ir.Handler(*context.at(node), [], None, [])
    outer = context.scope
    if (parameter := node.child_by_field_name("parameter")) is not None:
        context.enter(bound_names(context.document, parameter), node)
        target = context.expression(parameter)
        if isinstance(target, ir.Name):
            handler.name = target.id
        else:
            handler.name = f"error#{node.start_byte}"
            context.locals.add(handler.name)
            handler.body.append(
                ir.Assign(*context.at(parameter), target, ir.Name(*context.at(parameter), handler.name))
            )
    handler.body += context.block(field(node, "body"))
    context.scope = outer
    return handler


@statement("while_statement", "do_statement")
def _while(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    test = context.expression(field(node, "condition"))
    _add_loop(context, node, ir.Loop(*context.at(node), test=test, tests_last=node.type == "do_statement"), out)


@statement("for_statement")
def _for(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    initialiser = field(node, "initializer")
    outer = context.enter(block_names(context.document, [initialiser]), node)
    context.statement(initialiser, out)
    condition, step = field(node, "condition"), node.child_by_field_name("increment")
    loop = ir.Loop(*context.at(node))
    is_endless = condition.type == "empty_statement"
    loop.test = ir.Literal(*context.at(condition), True) if is_endless else context.expression(condition)
    loop.step = None if step is None else context.expression(step)
    _add_loop(context, node, loop, out)
    context.scope = outer


@statement("for_in_statement")
def _for_each(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    left, right, keyword = field(node, "left"), field(node, "right"), node.child_by_field_name("kind")
    iterable = context.expression(right)
    if field(node, "operator").type == "in":
        iterable = ir.Opaque(*context.at(right), [iterable])
    outer = context.scope
    if keyword is not None and keyword.type == "var":
        context.declare(bound_names(context.document, left))
    elif keyword is not None:
        context.enter(bound_names(context.document, left), node)
    loop = ir.Loop(*context.at(node), target=context.expression(left), iterable=iterable)
    loop.is_async = has_token(node, "await")
    _add_loop(context, node, loop, out)
    context.scope = outer


def _add_loop(context: Context, node: Syntax, loop: ir.Loop, out: list[ir.Node]) -> None:
    outer = context.jump_targets
    context.jump_targets = outer | dict.fromkeys(["break", "continue", *context.labels], loop)
    context.labels = []
    loop.body = context.block(field(node, "body"))
    context.jump_targets = outer
    out.append(loop)


@statement("labeled_statement")
def _labelled(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    label, body = context.text_of(field(node, "label")), field(node, "body")
    context.labels.append(label)
    if body.type in _LOOPS or body.type == "labeled_statement" or label == "$":  # `$:` is Svelte's reactive statement
        context.statement(body, out)
        context.labels = []
        return
    block = ir.Block(*context.at(node))
    outer = context.jump_targets
    context.jump_targets = outer | dict.fromkeys(context.labels, block)
    context.labels = []
    block.body = context.block(body)
    context.jump_targets = outer
    out.append(block)


@statement("break_statement", "continue_statement")
def _jump(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    keyword = node.type.removesuffix("_statement")
    label = node.child_by_field_name("label")
    target = context.jump_targets.get(keyword if label is None else context.text_of(label))
    repeats = keyword == "continue"
    if target is None or (repeats and isinstance(target, ir.Block)):
        out.append(ir.Opaque(*context.at(node)))
    else:
        out.append(ir.Jump(*context.at(node), target, repeats))


@statement("switch_statement")
def _switch(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    block = ir.Block(*context.at(node))
    subject, body = field(node, "value"), field(node, "body")
    temporary = None if _is_repeatable(subject) else f"switch#{node.start_byte}"
    if temporary is not None:
        context.locals.add(temporary)
        out.append(
            ir.Assign(*context.at(subject), ir.Name(*context.at(subject), temporary), context.expression(subject))
        )

    def test_of(case: Syntax) -> ir.Node:
        left = context.expression(subject) if temporary is None else ir.Name(*context.at(case), temporary)
        return ir.Operation(*context.at(case), "==", [left, context.expression(field(case, "value"))])

    cases = [(case, case.children_by_field_name("body")) for case in parts(body) if not case.is_error]
    outer = context.enter([name for _, nodes in cases for name in block_names(context.document, nodes)], body)
    outer_targets = context.jump_targets
    context.jump_targets = outer_targets | {"break": block}
    block.body += context.lost_in(body)
    default: list[ir.Node] = []
    stacked: list[Syntax] = []
    falls_through = False
    for case, nodes in cases:
        stacked.append(case)
        is_last = case is cases[-1][0]
        if not nodes and not is_last:
            continue
        position = context.at(stacked[0])
        tests = [test_of(each) for each in stacked if each.type == "switch_case"]
        is_default = len(tests) < len(stacked)
        statements = context.lost_in(case) + context.statements(nodes)
        ends = _always_exits(statements)
        if is_default and (ends or is_last):
            # What no case has left by the end of the block is the default's.
            default = statements
            block.body += [ir.If(*position, _any_of(tests), [], [])] if tests else []
        else:
            if falls_through or is_default:
                tests.append(ir.Opaque(*position))
            if is_last and default and not ends:
                statements.append(ir.Jump(*position, block, False))
            block.body.append(ir.If(*position, _any_of(tests), statements, []))
        stacked, falls_through = [], not ends
    block.body += default
    context.scope, context.jump_targets = outer, outer_targets
    out.append(block)


def _is_repeatable(subject: Syntax) -> bool:
    """Whether each case can have its own copy: a constant, or a short chain of names such as `message.type`."""
    for _ in range(6):
        subject = unwrap(subject)
        if subject.type != "member_expression":
            break
        subject = field(subject, "object")
    return subject.type in ("identifier", "this", "true")


def _always_exits(statements: list[ir.Node]) -> bool:
    last = statements[-1] if statements else None
    if isinstance(last, ir.If):
        return _always_exits(last.body) and _always_exits(last.otherwise)
    return isinstance(last, _EXITS)


def _any_of(tests: list[ir.Node]) -> ir.Node:
    if len(tests) == 1:
        return tests[0]
    middle = (len(tests) + 1) // 2
    return ir.Operation(tests[0].line, tests[0].column, "or", [_any_of(tests[:middle]), _any_of(tests[middle:])])
