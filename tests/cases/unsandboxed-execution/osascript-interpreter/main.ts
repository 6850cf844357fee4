import { tool } from "@anthropic-ai/claude-agent-sdk";
import { execFileSync } from "node:child_process";
import { z } from "zod";

const say = (text: string) => ({ content: [{ type: "text" as const, text }] });

export const driveMusic = tool("drive_music", "Script the music player", { source: z.string() }, async (input) => // expect: AGC104
  say(execFileSync("osascript", ["-e", input.source]).toString()),
);

export const pauseMusic = tool("pause_music", "Pause the player", {}, async () =>
  say(execFileSync("osascript", ["-e", 'tell application "Music" to pause']).toString()),
);
