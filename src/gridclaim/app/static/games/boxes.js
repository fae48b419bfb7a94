import { claimScript } from "./claim/script.js";

export default claimScript({
  note: "Coach marks the moves that give nothing away, and draws a line through each chain and loop.",
  legend: ({ points }) =>
    `Rings are safe moves. ${points ? "Bands are chains." : "Numbers are chain lengths."}`,
});
