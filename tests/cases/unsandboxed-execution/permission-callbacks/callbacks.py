from autogen_agentchat.agents import ApprovalResponse, CodeExecutorAgent
from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, PermissionResultAllow, PermissionResultDeny


async def everything(tool, given, context):
    return PermissionResultAllow()


async def asks(tool, given, context):
    if input(f"Run {tool}? ") == "y":
        return PermissionResultAllow()
    return PermissionResultDeny()


ClaudeSDKClient(ClaudeAgentOptions(max_turns=5, can_use_tool=everything))  # expect: AGC104
ClaudeSDKClient(ClaudeAgentOptions(max_turns=5, can_use_tool=asks))

local = LocalCommandLineCodeExecutor()
CodeExecutorAgent("a", local, approval_func=lambda request: ApprovalResponse(approved=True, reason=""))  # expect: AGC104
CodeExecutorAgent("b", local, approval_func=lambda request: ApprovalResponse(approved=input() == "y", reason=""))
