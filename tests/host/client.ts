// A small client, which must compile under --strict. Each wrong command must fail to.
import type { Call, Command, GameReply, HexMap, Party, Reply, Values } from "../../docs/schemas/host-v3";

declare const host: { call(command: string): string };

function send(command: Command): Reply {
  return JSON.parse(host.call(JSON.stringify(command)));
}

function play(command: Exclude<Command, Call>): GameReply {
  const reply = send(command);
  if (!reply.ok) throw new Error(`${reply.error}: ${reply.message}`);
  if (!reply.gm) throw new Error("That was a Call.");
  return reply;
}

function call<C extends Call>(command: C): Values[C["function"]] {
  return JSON.parse(host.call(JSON.stringify(command))).value;
}

const party: Party = { units: [{ name: "Mira", role: "pc", level: 3 }] };
const map: HexMap = {
  hexes: [{ at: "0101", terrain: "urban" }, { at: "0201", terrain: "hills" }],
  roads: [["0101", "0201"]],
};

let reply = play({ type: "Outfit", party, map, start: "0101", end: "0201" });
const state = reply.gm.state;
const mean: number | null = call({ type: "Call", function: "forecast", args: { expedition: state } }).mean;
const route = call({ type: "Call", function: "HexMap.route", args: { self: map, places: ["0101", [2, 1]] } });
const svg: string = call({
  type: "Call",
  function: "render.map_svg",
  args: { world: map, journey: route, audience: "players" },
});
const mule: string = call({ type: "Call", function: "srd.MULE" }).name;

reply = play({ type: "BeginDay", state, dice: { seed: "7" } });
const request = reply.players.view.request;
if (request?.type === "Roll") {
  reply = play({ type: "Respond", state: reply.gm.state, id: request.id, faces: [request.sides], dice: reply.gm.dice });
}
const watches: number[] = reply.players.events.flatMap((it) => (it.type === "Encounter" ? [it.watch] : []));
send({ type: "Change", state, pace: null, darkness: false, tasks: [] });

// @ts-expect-error: its fields are missing
send({ type: "Outfit" });
// @ts-expect-error: there is no such command
send({ type: "Fly", state });
// @ts-expect-error: a misspelt key
send({ type: "BeginDay", state, restng: true });
// @ts-expect-error: there is no such pace
send({ type: "Change", state, pace: "slow" });
// @ts-expect-error: faces are numbers
send({ type: "Respond", state, id: "d1", faces: ["14"] });
// @ts-expect-error: there is no such function
send({ type: "Call", function: "teleport", args: {} });
// @ts-expect-error: an argument is missing
send({ type: "Call", function: "forecast", args: {} });
// @ts-expect-error: these are another function's arguments
send({ type: "Call", function: "forecast", args: { party, days: 3 } });
// @ts-expect-error: a constant takes none
send({ type: "Call", function: "srd.MULE", args: { count: 2 } });
// @ts-expect-error: a join has two ends
const stub: HexMap = { hexes: [], roads: [["0101"]] };
