// Names as the server reads them: a column's letters, then a row's number, with a1 at the top left.

/** @param {number} col */
export function columnName(col) {
  const letter = (/** @type {number} */ index) => String.fromCharCode(97 + index);
  return (col >= 26 ? letter(Math.floor(col / 26) - 1) : "") + letter(col % 26);
}

/**
 * @param {number} row
 * @param {number} col
 */
export function pointName(row, col) {
  return `${columnName(col)}${row + 1}`;
}
