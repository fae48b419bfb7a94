// What the server sends; app/views.py makes it.

interface GameInfo {
  name: string;
  title: string;
  pitch: string;
  rules: string[];
}

interface Session {
  games: GameInfo[];
  cube: GameInfo;
  host: boolean;
  guest: boolean;
  lan: boolean;
  warning: string | null;
}

interface Seat {
  name: string;
  color: string;
  level: number | null;
}

interface Swatch {
  label: string;
  symbol: string;
  name: string;
  fill: string;
  ink: string;
}

interface BoardBase {
  rows: number;
  cols: number;
  played: number;
  over: boolean;
}

interface FloodBoard extends BoardBase {
  game: "flood";
  cells: string;
  reach: string;
  start: number;
  startName: string;
  swatches: Swatch[];
  needsSymbols: boolean;
}

interface ClaimBoard extends BoardBase {
  game: "dots" | "boxes";
  sites: string;
  regions: string;
  points: number[] | null;
  turn: number;
  scores: number[];
  last: number[];
}

type Board = FloodBoard | ClaimBoard;

interface Overlay {
  safe: number[];
  chains: { regions: number[]; loop: boolean }[];
}

interface Challenge {
  par: number | null;
  proved: boolean;
  slack: number | null;
  limit: number | null;
  verdict: "playing" | "won" | "lost" | "waiting";
  daily: string | null;
  helps: string[];
  solution: { moves: string[]; played: number } | null;
}

interface Grade {
  number: number;
  player: number;
  move: string;
  loss: number;
  better: string | null;
  proved: boolean;
  outlook: number;
  comment: string | null;
}

interface Review {
  grades: Grade[];
  outlook: number;
  turning_point: number | null;
  verdict: string;
}

interface RoomState {
  link: string;
  open: number[];
  away: number[];
  spectators: number;
  takeback: { seat: number; waiting: number[] } | null;
  rematch: string | null;
}

interface GameState {
  id: string;
  revision: number;
  board: Board;
  seats: Seat[];
  mine: number[];
  lastMove: string | null;
  seconds: number;
  clockRuns: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canReseat: boolean;
  result: string | null;
  leaders: number[];
  busy: string[];
  gettingReady: boolean;
  warning: string | null;
  hint: { move: string; reason: string; proved: boolean } | null;
  review: Review | null;
  reviewProgress: number;
  challenge?: Challenge;
  overlay?: Overlay;
  room?: RoomState;
}

interface Summary {
  game: string;
  size: string;
  moves: number;
  seconds: number;
  result: string | null;
  names: string[];
  levels: (number | null)[];
  colors: number | null;
  daily: string | null;
  practice: boolean;
  helps: string[];
}

interface Choices {
  floodPresets: Record<string, [number, number, number]>;
  claimPresets: Record<string, [number, number]>;
  difficulties: Record<string, number | null>;
  starts: string[];
  playerColors: string[];
  most: Record<"floodSide" | "claimSide" | "colors" | "level" | "levelBeyondTwo", number>;
}

interface Streak {
  days: number;
  longest: number;
  won_today: boolean;
}

interface Best {
  size: string;
  colors: number;
  wins: number;
  games: number;
  moves: number;
  par: number;
  par_proved: boolean;
  helps: string[];
}

interface Against {
  game: string;
  level: number;
  wins: number;
  ties: number;
  losses: number;
}

interface Figures {
  finished: Record<string, number>;
  streak: Streak;
  bests: Best[];
  against: Against[];
}

interface Card {
  resume: { id: string; summary: Summary } | null;
  seats: Seat[];
  boards: Board[];
}

interface Home {
  streak: Streak;
  games: Record<string, Card>;
}
