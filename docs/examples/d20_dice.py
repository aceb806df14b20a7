"""Roll with the d20 package, as Avrae bots do."""

import d20  # type: ignore[import-untyped]

import hexjourney as hj


class D20Dice:
    def roll(self, request: hj.Roll) -> list[int]:
        return [d20.roll(f"1d{request.sides}").total for _ in range(request.count)]


if __name__ == "__main__":
    party = hj.Party([hj.Unit.pc("Mira", level=3, survival=2)])
    route = hj.Route.from_terrains(["urban", "forest", "mountains"])
    days = list(hj.travel(hj.Expedition(party, route, provision_days=60), D20Dice()))
    print(f"The expedition has {days[-1].expedition.status} on day {len(days)}.")
