// Types that only the browser has.

// biome-ignore lint/suspicious/noExplicitAny: JSON from the server, typed where it is used
type Json = any;

type Child = Node | string | number | false | null | undefined | Child[];

interface Point {
  x: number;
  y: number;
}

/** Keys, and what they do. */
type KeyHelp = [keys: string, effect: string];

/** A command in a toolbar, and when it is offered. */
interface Tool<State> {
  label: string;
  icon: import("./icons.js").IconName;
  key: string;
  run(): unknown;
  shown?(state: State): boolean;
  enabled?(state: State): boolean;
  pressed?(state: State): boolean;
}
