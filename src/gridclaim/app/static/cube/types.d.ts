// What the server sends about the cube; app/cube/view.py and room.py make it.

type SideName = "left" | "front" | "right" | "top";
type Steer = "up" | "right" | "down" | "left";

interface CubeHead {
  side: SideName;
  x: number;
  y: number;
  away: boolean;
}

interface CubePlayer extends Seat {
  land: number;
  share: number;
  crashes: number;
  head: CubeHead;
  controls: string[];
  holders: string[];
}

interface CubeState {
  phase: "idle" | "countdown" | "play" | "paused" | "result" | "test";
  countdown: number;
  sides: SideName[];
  size: number;
  turns: number;
  secondsLeft: number;
  players: CubePlayer[];
  outcome: { winner: number | null; reason: string } | null;
  facing: number;
  isRunning: boolean;
  isReplay: boolean;
  hasRecord: boolean;
  canRematch: boolean;
  options: { sides: number; level: number; speed: number; brightness: number };
  you: string;
  role: "host" | "player" | "spectator";
  /** The players that this page steers. */
  mine: number[];
  /** The players who have no other screen to look at. */
  followed: number[];
  company: { name: string; role: string }[];
  hardware: { leds: boolean; gamepads: boolean } | null;
  faults: Record<string, string>;
}

/** Three bytes a light. Each side has its rows from the bottom up. */
interface CubeLights {
  size: number;
  pixels: Uint8Array;
  marks: Uint8Array;
  strip: Uint8Array;
}

interface CubeLook {
  brightness: number;
  symbols: boolean;
}
