from agents import Runner


def answer(agent, ticket):
    turns = ticket.turns if ticket.priority == "urgent" else 6
    return Runner.run_sync(agent, ticket.body, max_turns=turns)  # expect: AGC007
