import { sizeName } from "../../lib/words.js";

/** @type {NonNullable<GameScript<FloodBoard>["statistics"]>} */
export const statistics = ({ streak, bests }) => ({
  tiles: [
    ["Daily streak", streak.days],
    ["Longest streak", streak.longest],
  ],
  tables: [
    {
      title: "Best at Flood-It",
      headings: ["Board", "Moves", "Help used", "Won"],
      rows: bests.map((best) => [
        `${sizeName(best.size)}, ${best.colors} colours`,
        `${best.moves} (${best.par_proved ? "par" : "best known"} ${best.par})`,
        best.helps.join(", ") || "none",
        `${best.wins} of ${best.games}`,
      ]),
    },
  ],
});
