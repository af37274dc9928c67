// A poker bot for the arena, in JavaScript. It raises with an ace, and otherwise checks or calls.
const lines = require("node:readline").createInterface({ input: process.stdin });

function act(view) {
  const hasAce = view.hole.some((card) => card.startsWith("A"));
  if (hasAce && view.legal.includes("raise")) return `raise ${view.min_raise}`;
  return view.to_call ? "call" : "check";
}

lines.on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.type === "act" ? { action: act(request.view) } : {}));
});
