// What the session tells the page; see session/events.py. Money is in cents, and a null card lies face down.

type Card = string | null;
type Refusal = string | null;

interface Hand {
  cards: string[];
  value: string;
  bet: number;
  free_bet: number;
  bonus: string | null; // what it was paid one for
  outcome: string | null;
  net: number | null;
}

interface Offer {
  name: string;
  title: string;
  about: string;
  paytable: string;
  lines: [line: string, pays: string][];
}

interface SideOdds {
  words: string;
  often: string[]; // by line
}

interface Side {
  name: string;
  title: string;
  stake: number | null; // for the next round, if it is still on offer
  wager: { bet: number; hit: string | null; net: number | null } | null;
}

interface Spot {
  place: number;
  name: string;
  kind: "local" | "guest" | "bot";
  bankroll: number;
  bet: number;
  sitting_out: boolean;
  leaving: boolean;
  can_buy_in: boolean;
  hands: Hand[];
  active_hand: number | null;
  insurance: number;
  insurance_net: number | null;
  side_bets: Side[];
}

interface Scene {
  round: number;
  stage: "player" | "dealer" | "done" | null;
  printed: string[];
  limits: number[] | null;
  dealer: { cards: Card[]; value: string };
  spots: Spot[];
  shoe: { size: number; left: number; behind_cut: number | null; discarded: number };
  count: { system: string; running: number; true: number | null; decks: string; rounding: string };
}

interface Frame {
  kind:
    | "shuffle"
    | "card"
    | "hole_card"
    | "reveal"
    | "side_bets"
    | "move"
    | "peek"
    | "refill"
    | "settle";
  words: string;
  action: string | null;
  beats: number; // how long it lasts, in cards
  scene: Scene;
}

interface Rules {
  text: string;
  preset: string | null;
  game: string; // its preset
  guide: [title: string, paragraphs: string[]];
  tokens: string[];
  words: string[];
}

interface TableUpdate {
  frames: Frame[];
  scene: Scene;
  version: number;
  chips: number[];
  side_bets: Offer[];
  buy_in: number;
  prompt: string;
  moves: Record<string, { label: string; refusal: string | null }>;
  rules: Rules;
  next_rules: Rules | null;
  pace: { ready: number[]; seconds: number | null };
  problem: string | null;
  presence: "watching" | "seated" | "away" | "removed";
  presence_words: string;
  tells_my_result: boolean; // in the prompt
  is_my_turn: boolean;
  refusals: Record<number, { chips: Refusal[]; raise: Refusal; lower: Refusal }>; // by place
  stake: number; // all that Deal will take
  deal_refusal: Refusal;
  practice?: PracticeBanner;
  arrived: number; // by this page's clock
}

interface Preferences {
  speed: "slow" | "normal" | "fast" | "instant";
  sound: boolean;
  show_count: boolean;
  show_totals: boolean;
  bet_step: number;
  count_system: string;
  count_checks: boolean;
  countdown_pace: string;
  time_limits: "usual" | "double" | "none";
  coach: "off" | "hint" | "warn" | "review";
  standard: string;
}

interface Guest {
  device: string;
  name: string;
  welcome: "always" | "invited" | "removed" | "released" | "barred";
  has_the_name: boolean;
  kept_out: boolean;
}

interface Draft {
  id: string;
  boxes: Record<string, string>;
  preset: string | null;
  is_in_dollars: boolean;
  can_undo: boolean;
}

interface Notice {
  words: string;
  topic: string;
  offer: [label: string, request: string] | null;
}

interface You {
  preferences: Preferences;
  is_host: boolean;
  name: string | null;
  invitations: string[];
  players: string[];
  guests: Guest[];
  tags: string;
  has_plan: boolean;
  has_ramp: boolean;
  draft: Draft;
  saved: boolean;
}

interface Catalog {
  rules: { label: string; choices: [token: string, words: string][] }[];
  presets: Record<string, string>; // where each is met
  games: [preset: string, name: string][];
  seconds_a_card: Record<string, number>;
  choices: Record<string, [value: string, words: string][]>;
  side_bets: Offer[]; // every one, with its usual paytable
  largest_save: { bytes: number; refusal: string };
  most_seats: number;
  largest_plan: number;
  how_to_play: string[];
  counting: string[];
}

interface ChartGrid {
  upcards: string[];
  sections: Record<string, [row: string, label: string][]>;
}

interface Chart extends ChartGrid {
  rows: Record<string, string[]>;
  cells: Record<string, { colour: string; title: string }>;
  key: Record<string, string>;
  notes: string[];
  edge: string;
}

interface PlanLines {
  heading: string;
  progress: number | null;
  indices: string[];
  bets: string[];
  notes: string[];
  text: string | null;
}

interface PlanFigures {
  status: string; // the rest come only with figures
  again?: "now" | "later" | null;
  is_provisional: boolean;
  title: string;
  figures: [label: string, figure: string][];
  edges: [count: number, edge: number, error: number][];
  count_words: string;
  fan: { hours: number; percentiles: number[][] };
  advice: { ramp: string; outcome: string; is_taken: boolean } | null;
  pinned?: PlanFigures; // the last
  comparison?: Comparison;
  notes: string[];
}

interface Comparison {
  headings: string[];
  rows: [pin: number | null, isOwn: boolean, cells: string[]][];
  key: string;
}

interface TripFigures {
  again: boolean;
  summary: string;
  verdict: string;
  status: string;
  endings: [ending: number, words: string][];
  figures: string[][];
  bankroll: number;
  picture: {
    paths: [ending: number, hours: number[], dollars: number[]][];
    hours: number;
    edges: number[];
    bars: number[][]; // by ending
  };
}

type Pile = [whose: string, cards: string[]];

interface Activity {
  label: string;
  step: string;
  drill: string; // or else it is played at the practice table
  practice: string;
  hand: string;
}

interface CourseStep {
  name: string;
  title: string;
  goal: string;
  drills: string[];
  passed: boolean;
  begun: boolean;
  progress: string;
  practice: string; // that passes it, if no drill does
  share: number; // of the way to its pass
  next: Activity;
}

interface Course {
  steps: CourseStep[];
  next: Activity;
  why: string;
  is_after_a_test: boolean; // whether the last test's weak point is next
  drills: Record<string, [title: string, score: string, task: string]>;
  checks: string;
  deals: [kind: string, title: string][];
  weakest: string[];
  with_the_chart: Record<string, string[]>; // by drill, the rows that it is about
  result: TestResult | null; // of the last
}

interface Lesson {
  warning: string;
  offer: string;
  words: string[];
  cards: Pile[];
  lists: [title: string, lines: string[]][];
}

interface TestResult {
  headline: string;
  parts: [cause: string, anHour: string][];
  lines: string[];
  mistakes: string[];
  note: string;
}

interface PracticeBanner {
  title: string;
  words: string; // in place of the prompt
  step: string;
  is_test: boolean;
  is_over: boolean;
  has_counters_moves: boolean;
  can_call: boolean;
  way_out: string;
}

interface DrillView {
  start(
    sitting: { drill: string; hand: string; player: string },
    title: string,
    task: string,
    next: Activity,
  ): void;
  stop(): void;
}

interface Question {
  waiting?: string; // in place of all the rest
  step: number;
  id: { item: string[] };
  prompt: string;
  choices: [move: string, key: string, label: string][];
  numbers: [number: string, key: string, label: string][];
  piles: Pile[];
  flashes: string[];
  tray: [discarded: number, size: number, decks: number] | null;
}

interface LuckReport extends ChartGrid {
  player: string;
  summary: string;
  betting: string;
  rounds: number;
  pending: number;
  parts: [title: string, cents: number, meaning: string][];
  side_bet_lines: string[];
  wrong_bets: string[];
  colours: [leastShareRight: number, colour: string][];
  path: [rounds: number, real: number, expected: number][];
  buy_ins: [afterRound: number, cents: number][];
  accuracy: Record<string, Record<string, [right: number, moves: number]>>;
  costliest: [round: number, move: number, words: string, hand: string][];
}

interface ReplayStep {
  words: string;
  dealer: Scene["dealer"];
  hands: (Hand & { name: string; in_play: boolean })[];
  wagers: { name: string; title: string; bet: number; net: number | null }[];
}

interface Reply {
  error: Refusal;
  // biome-ignore lint/suspicious/noExplicitAny: each request has a result of its own
  result?: any;
  version?: number;
}

// What the page's parts are handed.

interface State {
  catalog: Catalog;
  you: You;
  table: TableUpdate; // as far as the cards have been shown
  latest: TableUpdate; // for the forms, which wait for no card
  busy: boolean;
  chosenPlace: number;
  buyIn?: { version: number; prompt: string; words: string }; // said in place of that prompt
  countCheck: { prompt: string; version: number; step: number; is_required: boolean } | null;
}

type SoundName = "card" | "chips" | "shuffle" | "win";

interface Playback {
  play(update: TableUpdate): Promise<void>;
  hurry(): void;
  isPlaying(): boolean;
  showAtRest(): void;
}

// The way to the session: over a socket, or in a worker.
interface Link {
  ask(message: object, patiently?: boolean): Promise<Reply>;
  fetchSave(): Promise<Reply>;
  loadSave(file: File): Promise<Reply>;
}

type Part = (app: App) => () => void; // sets itself up, and gives the function that draws it

interface App extends Link {
  state: State;
  redraw(): void;
  showForms(): void;
  controlsSwapped(): void;
  sound(name: SoundName): void;
  playback: Playback;
}

// The page's own geometry, in pixels from the felt's top left corner.

interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

interface HandLayout {
  spot: Spot;
  index: number;
  cards: Box[];
  caption: Box;
  circle: Box | null;
  sideCircles?: Box[];
  inTile?: boolean;
  isWholeSeat?: boolean; // its hands as one
  sideResult?: Box; // in a tile, as is the next
  nextStake?: Box;
  unit: number; // the size of its text
}

interface SideCircle {
  spot: Spot;
  side: Side;
  box?: Box; // on the felt
  isLabelled?: boolean;
}

interface SeatsLayout {
  hands: HandLayout[];
  plates: { spot: Spot; hand?: number; title: string; box: Box; unit: number; brief: boolean }[];
}

interface Layout extends SeatsLayout {
  width: number;
  height: number;
  unit: number;
  rail: number;
  rise: number; // of the rail, from the middle to the edges
  shoe: Box;
  tray: Box;
  print: Box;
  dealer: { cards: Box[]; caption: Box };
}

type Ruler = (text: string, size: number) => number;

interface Slot {
  spot: Spot;
  index: number;
  cards: number;
  active: boolean;
}

interface Stage {
  room: Box;
  unit: number;
  widest: number; // of a card
  lift(x: number): number;
  isOwn(spot: Spot): boolean;
}
