import { execSync } from "child_process";

const PLAYERS = ["Music", "Radio"];

export function addTools(registry) {
  registry.enrol("bash", async ({ command }) => execSync(command));
  registry.enrol("install", async ({ packages }) => execSync(`npm install ${packages}`)); // expect: AGC104
  registry.enrol("script", async ({ file, command }) => {
    if (command) return registry.tools.get("bash").fn({ command });
    return execSync(`node ${file}`);
  });
  registry.enrol("play", async ({ player }) => execSync(`open ${PLAYERS.includes(player) ? player : "Music"}`));
}
