import { claimScript } from "./claim/script.js";

export default claimScript({
  note: "Coach marks the moves that give nothing away.",
  legend: () => "Rings are safe moves.",
});
