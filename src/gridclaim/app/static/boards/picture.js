import { ClaimPicture } from "./claim-picture.js";
import { FloodPicture } from "./flood-picture.js";

/**
 * What both kinds of board offer. A *spot* is a cell or a site.
 * @typedef {object} Picture
 * @property {SVGSVGElement} element
 * @property {(board: Json, marks: Marks) => void} draw
 * @property {(spot: number | null, byKeys: boolean) => void} point
 * @property {(point: {x: number, y: number}) => number | null} spotAt
 * @property {(spot: number) => {x: number, y: number}} centreOf
 * @property {(spot: number, across: number, down: number) => number} neighbour
 * @property {(spot: number) => string} moveAt
 * @property {(spot: number) => string} describe
 * @property {(move: string | null) => void} [preview]
 */

/**
 * @param {Board} board
 * @param {boolean} labelled whether to show coordinates
 * @returns {Picture}
 */
export function pictureOf(board, labelled) {
  return board.game === "flood" ? new FloodPicture(board) : new ClaimPicture(board, labelled);
}
