// The server sends each long piece of HTML once, and after that only its number.

const kept = [];

function expand(piece) {
  if (Array.isArray(piece)) return (kept[piece[0]] = piece[1]);
  return typeof piece === "number" ? kept[piece] : piece;
}

export function assemble(regions = {}) {
  return Object.entries(regions).map(([name, pieces]) => [name, pieces.map(expand).join("")]);
}
