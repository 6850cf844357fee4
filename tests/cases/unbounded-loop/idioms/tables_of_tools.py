"""Each function's name starts with the bound of its cycle. An agent is started again by one of its own tools."""

from openai import OpenAI

client = OpenAI()
SCHEMAS = [{"type": "function", "function": {"name": "task"}}, {"type": "function", "function": {"name": "echo"}}]


def echo(text, depth=0):
    return text


def agent(prompt):
    reply = client.chat.completions.create(model="m", messages=[prompt], tools=SCHEMAS).choices[0].message
    return [TOOLS[call.function.name](call.function.arguments) for call in reply.tool_calls]


def endless_task(prompt):
    return agent(prompt)  # expect: AGC006


TOOLS = {"task": endless_task, "echo": echo}


def careful_agent(prompt, depth=0):
    reply = client.chat.completions.create(model="m", messages=[prompt], tools=SCHEMAS).choices[0].message
    for call in reply.tool_calls:
        tool = CAREFUL_TOOLS[call.function.name]
        tool(call.function.arguments, depth)


def capped_task(prompt, depth):
    if depth < 3:
        careful_agent(prompt, depth + 1)


CAREFUL_TOOLS = {"task": capped_task, "echo": echo}


def parent_agent(prompt, tools=SCHEMAS):
    reply = client.chat.completions.create(model="m", messages=[prompt], tools=tools).choices[0].message
    return [PARENT_TOOLS[call.function.name](call.function.arguments) for call in reply.tool_calls]


def unproven_task_with_fewer_tools(prompt):
    return parent_agent(prompt, tools=SCHEMAS[1:])


PARENT_TOOLS = {"task": unproven_task_with_fewer_tools, "echo": echo}


def agent_with(prompt, table):
    reply = client.chat.completions.create(model="m", messages=[prompt], tools=SCHEMAS).choices[0].message
    return [table[call.function.name](call.function.arguments) for call in reply.tool_calls]


def unproven_task_with_another_table(prompt):
    return agent_with(prompt, {"echo": echo})


agent_with("start", {"task": unproven_task_with_another_table, "echo": echo})
