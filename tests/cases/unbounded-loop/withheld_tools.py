from openai import OpenAI

client = OpenAI()


def leaves_them_out(messages, tools):
    used = 0
    while True:
        request = {"model": "gpt-5", "messages": messages}
        if used < 8:
            request.update(tools=tools)
        message = client.chat.completions.create(**request).choices[0].message
        wanted = message.tool_calls or []
        if not wanted:
            return message
        used += 1


def forbids_them(messages, tools):
    turn = 0
    while True:
        turn += 1
        is_last = turn >= 8
        reply = client.chat.completions.create(messages=messages, tools=tools, tool_choice="none" if is_last else "auto")
        if not reply.choices[0].message.tool_calls:
            return reply


def only_asks_to_stop(messages, tools):
    turn = 0
    while True:  # expect: AGC006
        turn += 1
        if turn > 8:
            messages.append({"role": "user", "content": "Use no more tools."})
        reply = client.chat.completions.create(messages=messages, tools=tools)
        if not reply.choices[0].message.tool_calls:
            return reply


def forces_the_first_call(messages, tools):
    turn = 0
    while True:  # expect: AGC006
        reply = client.chat.completions.create(messages=messages, tools=tools, tool_choice="required" if turn == 0 else "auto")
        turn += 1
        if not reply.choices[0].message.tool_calls:
            return reply
