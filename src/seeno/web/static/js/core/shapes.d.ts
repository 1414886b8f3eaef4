// Written by `make types` from the server's OpenAPI description. Do not edit.

export type ServerMessage = TableMessage | PatchMessage | OkMessage | ErrorMessage | PongMessage;
export type ClientMessage =
  | PingMessage
  | MoveMessage
  | NoteMessage
  | MovesCommand
  | SeatsCommand
  | QueueCommand
  | NameCommand
  | PlayerCommand
  | BotsCommand
  | RemoveCommand
  | LeaveCommand
  | HostCommand
  | SettingsCommand
  | StartCommand
  | CoverCommand
  | RecoverCommand
  | ClaimsCommand
  | ClaimsWithdrawCommand
  | ClaimsAnswerCommand
  | NotesCommand
  | ReactionsCommand
  | RematchCommand;

export interface Routes {
  "GET api/tables/{code}/hint": {
    body: undefined;
    answer: Hint;
  };
  "POST api/advise/nimmt": {
    body: NimmtPosition;
    answer: Hint;
  };
  "POST api/advise/geier": {
    body: GeierPosition;
    answer: Hint;
  };
  "POST api/clubs": {
    body: ClubNameBody;
    answer: NewClub;
  };
  "GET api/clubs/{code}": {
    body: undefined;
    answer: ShownClub | null;
  };
  "DELETE api/clubs/{code}": {
    body: undefined;
    answer: null;
  };
  "POST api/clubs/{code}/plan": {
    body: PlanBody;
    answer: Done;
  };
  "POST api/clubs/{code}/name": {
    body: {
      name: string;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/recover": {
    body: {
      recovery: string;
    };
    answer: OrganiserToken;
  };
  "POST api/clubs/{code}/keys": {
    body: {};
    answer: OrganiserKeys;
  };
  "POST api/clubs/{code}/evening": {
    body: {
      on: boolean;
      resume?: boolean;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/season": {
    body: {
      after: number;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/join": {
    body: {
      name: string;
    };
    answer: MemberToken;
  };
  "POST api/clubs/{code}/attend": {
    body: {
      member: number;
      here: boolean;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/release": {
    body: {};
    answer: Done;
  };
  "POST api/clubs/{code}/claims/answer": {
    body: {
      id: number;
      approve: boolean;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/members": {
    body: {
      names: string[];
      here?: boolean;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/members/name": {
    body: {
      member: number;
      name: string;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/members/remove": {
    body: {
      member: number;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/plan/move": {
    body: {
      member: number;
      table: number | "new" | null;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/plan/table": {
    body: {
      table: number;
      cards: boolean;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/plan/discard": {
    body: {};
    answer: Done;
  };
  "POST api/clubs/{code}/plan/start": {
    body: {};
    answer: Done;
  };
  "POST api/clubs/{code}/pad": {
    body: {
      game: number;
    };
    answer: PadKey;
  };
  "POST api/clubs/{code}/correct": {
    body: {
      game: number;
      scores: number[];
      winner?: number | null;
      changes?: number | null;
      reason?: string;
    };
    answer: Done;
  };
  "POST api/clubs/{code}/strike": {
    body: {
      game: number;
      struck: boolean;
      reason?: string;
    };
    answer: Done;
  };
  "GET api/clubs/{code}/tables": {
    body: undefined;
    answer: TableProgress[];
  };
  "GET api/clubs/{code}/standings": {
    body: undefined;
    answer: ClubStandings;
  };
  "GET api/clubs/{code}/standings.{format}": {
    body: undefined;
    answer: unknown;
  };
  "GET api/clubs/{code}/plays": {
    body: undefined;
    answer: unknown;
  };
  "POST api/clubs/{code}/plays": {
    body: Blob | string | object;
    answer: ImportedPlays;
  };
  "GET api/clubs/{code}/invite": {
    body: undefined;
    answer: InviteLink;
  };
  "GET api/clubs/{code}/qr.svg": {
    body: undefined;
    answer: unknown;
  };
  "POST api/downloads": {
    body: Blob | string | object;
    answer: HeldFile;
  };
  "GET api/downloads/{key}": {
    body: undefined;
    answer: unknown;
  };
  "GET api/tables/{code}/prospects": {
    body: undefined;
    answer: Prospects;
  };
  "GET api/server": {
    body: undefined;
    answer: ServerStatus;
  };
  "POST api/server/lan": {
    body: undefined;
    answer: ServerStatus;
  };
  "DELETE api/server/lan": {
    body: undefined;
    answer: ServerStatus;
  };
  "POST api/server/share": {
    body: undefined;
    answer: ServerStatus;
  };
  "DELETE api/server/share": {
    body: undefined;
    answer: ServerStatus;
  };
  "POST api/pads": {
    body: NewPad;
    answer: CreatedPad;
  };
  "GET api/pads/{code}": {
    body: undefined;
    answer: ShownPad | null;
  };
  "DELETE api/pads/{code}": {
    body: undefined;
    answer: null;
  };
  "POST api/pads/{code}/edits": {
    body: Splice | SetupChange;
    answer: ShownPad;
  };
  "POST api/pads/{code}/preview": {
    body: Splice | SetupChange;
    answer: ShownPad;
  };
  "POST api/pads/{code}/again": {
    body: undefined;
    answer: PadCode;
  };
  "GET api/pads/{code}/record": {
    body: undefined;
    answer: GameRecord;
  };
  "GET api/pads/{code}/invite": {
    body: undefined;
    answer: PadLink;
  };
  "GET api/pads/{code}/qr.svg": {
    body: undefined;
    answer: unknown;
  };
  "POST api/players": {
    body: NewPlayerBody;
    answer: KeyedPlayer;
  };
  "GET api/player": {
    body: undefined;
    answer: NamedPlayer;
  };
  "POST api/player": {
    body: PlayerChangeBody;
    answer: NamedPlayer;
  };
  "DELETE api/player": {
    body: undefined;
    answer: null;
  };
  "GET api/player/links": {
    body: undefined;
    answer: PlayerLinks;
  };
  "GET api/player/progress": {
    body: undefined;
    answer: PlayerProgress;
  };
  "GET api/shared/{share}": {
    body: undefined;
    answer: PlayerProgress;
  };
  "POST api/player/games": {
    body: Blob | string | object;
    answer: Counted;
  };
  "GET api/player/games/{id}": {
    body: undefined;
    answer: OwnGame;
  };
  "DELETE api/player/games/{id}": {
    body: undefined;
    answer: null;
  };
  "POST api/pads/{code}/player": {
    body: PadPlayerBody;
    answer: null;
  };
  "GET api/player/backup": {
    body: undefined;
    answer: PlayerBackup;
  };
  "POST api/player/restore": {
    body: {
      games?: any[];
      puzzles?: any[];
    };
    answer: RestoredGames;
  };
  "POST api/practice/lessons": {
    body: Practising;
    answer: Course;
  };
  "POST api/practice/restart": {
    body: Practising;
    answer: Course;
  };
  "POST api/practice/question": {
    body: Asking;
    answer: CourseWithQuestion;
  };
  "POST api/practice/answer": {
    body: Answering;
    answer: CourseWithSolution;
  };
  "POST api/paper": {
    body: Printing;
    answer: Papers;
  };
  "POST api/puzzles/question": {
    body: PuzzleRequestBody;
    answer: PuzzleQuestion;
  };
  "POST api/puzzles/answer": {
    body: PuzzleAnswerBody;
    answer: PuzzleReceipt;
  };
  "POST api/judge/geier": {
    body: GeierTurn;
    answer: PotRuling;
  };
  "POST api/judge/nimmt": {
    body: NimmtTurn;
    answer: RowRuling;
  };
  "POST api/judge/tie": {
    body: FinalTotals;
    answer: TieRuling;
  };
  "GET api/tables/{code}/review": {
    body: undefined;
    answer: StagedReport;
  };
  "POST api/review": {
    body: Blob | string | object;
    answer: StagedReport;
  };
  "POST api/play-on": {
    body: PlayOn;
    answer: PlayedOn;
  };
  "GET healthz": {
    body: undefined;
    answer: Health;
  };
  "GET readyz": {
    body: undefined;
    answer: Health;
  };
  "GET metrics": {
    body: undefined;
    answer: unknown;
  };
  "GET api/tables/{code}/sheet.{format}": {
    body: undefined;
    answer: unknown;
  };
  "POST api/export": {
    body: Blob | string | object;
    answer: unknown;
  };
  "POST api/import": {
    body: Blob | string | object;
    answer: ImportedGame;
  };
  "GET api/strategy": {
    body: undefined;
    answer: StrategyCourse;
  };
  "POST api/tables/{code}/moves": {
    body: {
      step: number;
      move: number;
      attempt?: number | null;
    };
    answer: Done;
  };
  "POST api/tables/{code}/seats": {
    body: {
      name: string;
    };
    answer: TakenSeat;
  };
  "POST api/tables/{code}/queue": {
    body: {
      name: string;
    };
    answer: PlaceInQueue;
  };
  "POST api/tables/{code}/name": {
    body: {
      id: number;
      name: string;
    };
    answer: Done;
  };
  "POST api/tables/{code}/player": {
    body: {
      key: string;
    };
    answer: Done;
  };
  "POST api/tables/{code}/bots": {
    body: {
      level: string;
    };
    answer: SeatedBot;
  };
  "POST api/tables/{code}/remove": {
    body: {
      id: number;
    };
    answer: Done;
  };
  "POST api/tables/{code}/leave": {
    body: {};
    answer: Done;
  };
  "POST api/tables/{code}/host": {
    body: {
      id: number;
    };
    answer: Done;
  };
  "POST api/tables/{code}/settings": {
    body: {
      game?: string | null;
      rules?: {
        [k: string]: any;
      } | null;
      confirmed?: string[] | null;
      settings?: {
        clock?: number | null;
        hints?: boolean | null;
      } | null;
    };
    answer: Done;
  };
  "POST api/tables/{code}/start": {
    body: {};
    answer: Done;
  };
  "POST api/tables/{code}/cover": {
    body: {
      id: number;
      on: boolean;
    };
    answer: Done;
  };
  "POST api/tables/{code}/recover": {
    body: {
      recovery: string;
    };
    answer: RecoveredSeat;
  };
  "POST api/tables/{code}/claims": {
    body: {
      seat: number;
      name?: string | null;
    };
    answer: ClaimToken;
  };
  "POST api/tables/{code}/claims/withdraw": {
    body: {};
    answer: Done;
  };
  "POST api/tables/{code}/claims/answer": {
    body: {
      id: number;
      approve: boolean;
    };
    answer: Done;
  };
  "POST api/tables/{code}/notes": {
    body: {
      round: number;
      turn: number;
      guess?: (number | null)[] | null;
      text?: string | null;
      shared?: boolean;
    };
    answer: Done;
  };
  "POST api/tables/{code}/reactions": {
    body: {
      reaction: "yay" | "nice" | "laugh" | "wow" | "oh_no" | "hmm";
    };
    answer: Done;
  };
  "POST api/tables/{code}/rematch": {
    body: {
      game?: string | null;
      rules?: {
        [k: string]: any;
      } | null;
      confirmed?: string[] | null;
    };
    answer: Rematch;
  };
  "POST api/tables": {
    body: {
      game: string;
      rules?: {
        [k: string]: any;
      } | null;
      confirmed?: string[] | null;
      settings?: {
        clock?: number | null;
        hints?: boolean | null;
      } | null;
      name: string | null;
      bots?: string[] | null;
    };
    answer: NewTable;
  };
  "GET api/tables/{code}": {
    body: undefined;
    answer: TableSnapshot;
  };
  "GET api/tables/{code}/record": {
    body: undefined;
    answer: GameRecord;
  };
  "GET api/tables/{code}/history": {
    body: undefined;
    answer: History;
  };
  "GET api/tables/{code}/invite": {
    body: undefined;
    answer: InviteLink;
  };
  "GET api/tables/{code}/qr.svg": {
    body: undefined;
    answer: unknown;
  };
}
export interface Hint {
  engine: string;
  game: "nimmt" | "geier";
  unit: string;
  mixes: boolean;
  assumes: Sentence;
  quick: boolean;
  quick_error: number | null;
  ask: "card" | "row" | "draft";
  options: MoveFigures[];
  why_first: Sentence[];
  step: number;
  say: Sentence[];
}
export interface Sentence {
  key: string;
  params: {
    [k: string]: any;
  };
}
export interface MoveFigures {
  move: number;
  value: number;
  error: number;
  noise: number;
  weight: number;
  loss: number;
  full_loss: number;
  own: number;
  takes: number;
  win_loss: number;
  win: number | null;
  certain_win: ("keeps" | "gives_up") | null;
  verdict: "forced" | "best" | "equal" | "mix" | "for_points" | "slip" | "miss";
}
export interface NimmtPosition {
  players: number;
  rules?: {
    [k: string]: any;
  };
  rows: number[][];
  hand: number[];
  seen?: number[];
  revealed?: number[];
  marker?: number | null;
}
export interface GeierPosition {
  players: number;
  rules?: {
    [k: string]: any;
  };
  prize: number;
  turns?: number[][];
  pot?: number[];
}
export interface ClubNameBody {
  name: string;
}
export interface NewClub {
  token: string;
  recovery: string;
  code: string;
}
export interface ShownClub {
  code: string;
  revision: number;
  name: string;
  season: number;
  evening: Evening;
  members: ShownMember[];
  claims: ShownNameClaim[];
  plan: SeatingPlan | null;
  games: ClubGame[];
  standings: StandingRow[];
  you: ClubVisitor;
}
export interface Evening {
  id: number;
  at: number;
  on: boolean;
}
export interface ShownMember {
  id: number;
  name: string;
  here: boolean;
  phone: boolean;
  free: boolean;
}
export interface ShownNameClaim {
  id: number;
  member: number;
  name: string;
  denied: boolean;
}
export interface SeatingPlan {
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  confirmed: string[];
  tables: PlannedTable[];
}
export interface PlannedTable {
  number: number;
  members: number[];
  cards: boolean;
}
export interface ClubGame {
  id: number;
  season: number;
  evening: number;
  at: number;
  table: number | null;
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  played_with: "phones" | "cards" | "import";
  code: string;
  finished: boolean;
  struck: boolean;
  seats: ClubSeat[];
  changes: GameChange[];
}
export interface ClubSeat {
  member: number | null;
  name: string;
  score: number | null;
  place: number | null;
  left: boolean;
}
export interface GameChange {
  at: number;
  what: "corrected" | "pad_changed" | "struck" | "restored";
  reason: string;
  before: ClubSeat[];
}
export interface StandingRow {
  member: number;
  name: string;
  place: number;
  points: number;
  games: number;
  wins: number;
  evenings: number;
  rating: Rating | null;
}
export interface Rating {
  mu: number;
  sigma: number;
}
export interface ClubVisitor {
  organiser: boolean;
  member: number | null;
  claim: ShownNameClaim | null;
}
export interface PlanBody {
  game: string;
  rules?: {
    [k: string]: any;
  } | null;
  confirmed?: string[] | null;
  size?: number;
  by?: "mixing" | "standing";
}
export interface Done {}
export interface OrganiserToken {
  token: string;
}
export interface OrganiserKeys {
  token: string;
  recovery: string;
}
export interface MemberToken {
  token: string;
}
export interface PadKey {
  code: string;
  token: string;
}
export interface TableProgress {
  round: number;
  turn: number | null;
  names: string[];
  scores: number[];
  game: number;
}
export interface ClubStandings {
  name: string;
  season: number;
  seasons: number;
  evening: number | null;
  evenings: PastEvening[];
  standings: StandingRow[];
  games: ClubGame[];
}
export interface PastEvening {
  id: number;
  at: number;
  games: number;
}
export interface ImportedPlays {
  added: number;
  known: number;
  findings: Sentence[];
}
export interface InviteLink {
  url: string;
  reachable: boolean;
}
export interface HeldFile {
  path: string;
}
export interface Prospects {
  step: number;
  cards: {
    [k: string]: Prospect;
  };
}
export interface Prospect {
  row: number | null;
  say: Sentence;
}
export interface ServerStatus {
  owner: boolean;
  lan: boolean;
  invited: boolean;
  urls: string[];
  adapters: {
    [k: string]: string;
  };
  share?: ShareStatus;
}
export interface ShareStatus {
  state: "off" | "starting" | "on" | "failed";
  url?: string;
  problem?: Sentence;
  install?: string;
}
export interface NewPad {
  players: string[];
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  best_prizes?: (number | null)[];
  counts_down?: boolean;
  game: string;
}
export interface CreatedPad {
  code: string;
  token: string;
}
export interface ShownPad {
  code: string;
  revision: number;
  keeper: boolean;
  plus: number[] | null;
  minus: number[] | null;
  game: "nimmt" | "geier";
  setup: PadSetup;
  players: string[];
  playing: number[];
  players_may_change: boolean;
  table_size: number[];
  most_seats: number;
  usual_starts: UsualStarts;
  count_down_from: number | null;
  rounds: PadRound[];
  totals: number[];
  to_end: number[] | null;
  turns_per_round: number;
  highest_card: number;
  follows_turns: boolean;
  hands_pass_on: boolean;
  ended: boolean;
  flagged: number;
  result: GameResult | null;
  unconfirmed: string[];
  ask_best_of: number[];
  next: string | null;
  has_record: boolean;
}
export interface PadSetup {
  players: string[];
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  best_prizes?: (number | null)[];
  counts_down?: boolean;
}
export interface UsualStarts {
  average: number;
  last: number;
}
export interface PadRound {
  plus: number[] | null;
  minus: number[] | null;
  lines: PadLine[];
  scores: (number | null)[] | null;
  over: boolean;
  gap: Sentence | null;
}
export interface PadLine {
  entry: ScoresEntry | TakenEntry | DealEntry | TurnEntry | JoinEntry | LeaveEntry | ReturnEntry;
  status: "ok" | "misfit" | "waiting";
  say: Sentence[];
  points: number[] | null;
  chooser: number | null;
  rows?: ShownRow[];
  pot?: number[];
  usual_starts?: UsualStarts;
}
export interface ScoresEntry {
  id: string;
  kind: "scores";
  scores: (number | null)[];
}
export interface TakenEntry {
  id: string;
  kind: "taken";
  taken: (number[] | null)[];
  open?: boolean;
}
export interface DealEntry {
  id: string;
  kind: "deal";
  start?: number[];
}
export interface TurnEntry {
  id: string;
  kind: "turn";
  cards: (number | null)[];
  prize?: number | null;
  take?: number[];
  notes?: PadNote[];
}
export interface PadNote {
  seat: number;
  guess?: (number | null)[] | null;
  text?: string;
}
export interface JoinEntry {
  id: string;
  kind: "join";
  name: string;
  score?: number;
}
export interface LeaveEntry {
  id: string;
  kind: "leave";
  seat: number;
}
export interface ReturnEntry {
  id: string;
  kind: "return";
  seat: number;
  score?: number | null;
}
export interface ShownRow {
  cards: number[];
  bullheads: number;
  full: boolean;
  marker?: string;
}
export interface GameResult {
  winners: number[];
  scores: number[];
  fewest_wins: boolean;
  unconfirmed: string[];
  say: Sentence[];
  by_hand: (number | null)[][] | null;
}
export interface Splice {
  id: string;
  was?: (ScoresEntry | TakenEntry | DealEntry | TurnEntry | JoinEntry | LeaveEntry | ReturnEntry)[];
  now?: (ScoresEntry | TakenEntry | DealEntry | TurnEntry | JoinEntry | LeaveEntry | ReturnEntry)[];
  after?: string | null;
  before?: string | null;
}
export interface SetupChange {
  id: string;
  old: PadSetup;
  new: PadSetup;
}
export interface PadCode {
  code: string;
}
export interface GameRecord {
  format: string;
  version: number;
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  confirmed?: string[];
  players: string[];
  covered?: number[][];
  hinted?: number[][];
  rounds: RecordedRound[];
  best_prizes?: (number | null)[];
}
export interface RecordedRound {
  starting_scores?: (number | null)[];
  start?: number[];
  hands?: (number[] | null)[];
  draft?: number[];
  turns?: RecordedTurn[];
  scores?: (number | null)[];
  taken?: (number[] | null)[];
}
export interface RecordedTurn {
  prize?: number;
  cards: number[];
  take?: number[];
  notes?: Note[];
}
export interface Note {
  seat: number;
  guess?: (number | null)[];
  text?: string;
  shared?: boolean;
}
export interface PadLink {
  url: string;
  reachable: boolean;
}
export interface NewPlayerBody {
  name: string;
  key?: string | null;
}
export interface KeyedPlayer {
  key: string;
  name: string;
}
export interface NamedPlayer {
  name: string;
  share: string | null;
}
export interface PlayerChangeBody {
  name?: string | null;
  shared?: boolean | null;
}
export interface PlayerLinks {
  site: string;
  reachable: boolean;
  qr: string;
}
export interface PlayerProgress {
  name: string;
  game: "nimmt" | "geier";
  played: {
    [k: string]: number;
  };
  waiting: number;
  progress: GameProgress;
  lessons: {
    [k: string]: string;
  };
  listed: ListedGame[];
}
export interface GameProgress {
  games: number;
  decisions: number;
  left_out: number;
  loss: MeanLoss | null;
  level: string | null;
  ladder: LadderPlace | null;
  mistakes: CostlyHabit[];
  predictability: Predictability | null;
  chart: ChartPoint[];
  next_bots: string;
  engines: string[];
  say: Sentence[];
}
export interface MeanLoss {
  mean: number;
  low: number;
  high: number;
}
export interface LadderPlace {
  step: number;
  low: number;
  high: number;
  games: number;
}
export interface CostlyHabit {
  kind:
    | (
        | "full_row"
        | "too_low"
        | "dear_row"
        | "cheapest_row"
        | "highest_first"
        | "lowest_first"
        | "wide_gap"
        | "puts_off"
        | "spends_safe"
        | "no_pressure"
        | "draft_pick"
      )
    | (
        | "gives_up_win"
        | "carried_pot"
        | "spends_sure"
        | "minus_too_low"
        | "minus_too_high"
        | "overpays"
        | "underbids"
        | "half_hearted"
        | "predictable"
      );
  count: number;
  loss: number;
  positions: OwnPosition[];
}
export interface OwnPosition {
  game: string;
  at: number;
  decision: number;
  round: number;
  turn: number;
  loss: number;
}
export interface Predictability {
  picks: number;
  guessed: number;
  coach: number;
  rule: string;
  given_away: number;
  cost: number;
}
export interface ChartPoint {
  games: number;
  at: number;
  loss: number;
  step: number | null;
}
export interface ListedGame {
  id: string;
  origin: "table" | "pad" | "file";
  at: number;
  seat: number;
  seats: ResultSeat[];
  reviewed: boolean;
  loss: number | null;
}
export interface ResultSeat {
  name: string;
  bot: string | null;
  score: number;
  place: number | null;
}
export interface Counted {
  id: string;
  added: boolean;
}
export interface OwnGame {
  seat: number;
  record: GameRecord;
}
export interface PadPlayerBody {
  name: string;
  at?: number | null;
}
export interface PlayerBackup {
  format: string;
  version: number;
  players: BackedUpPlayer[];
  tables: {
    [k: string]: any;
  };
  pads: {
    [k: string]: any;
  };
  browser: {
    [k: string]: any;
  };
}
export interface BackedUpPlayer {
  key: string;
  name: string;
  games: BackedUpGame[];
  puzzles: PuzzleTry[];
}
export interface BackedUpGame {
  id: string;
  fingerprint: string;
  game: "nimmt" | "geier";
  origin: "table" | "pad" | "file";
  at: number;
  changed_at: number;
  seat: number;
  seats: ResultSeat[];
  review: KeptReview | null;
  record: GameRecord;
}
export interface KeptReview {
  engine: string;
  quick: boolean;
  decisions: number;
  left_out: number;
  loss: number;
  loss_squares: number;
  slips: number;
  blind: number;
  blind_squares: number;
  slips_by_blind: number;
  mistakes: Mistake[];
  picks: OpenPick[];
}
export interface Mistake {
  decision: number;
  round: number;
  turn: number;
  kinds: (
    | (
        | "full_row"
        | "too_low"
        | "dear_row"
        | "cheapest_row"
        | "highest_first"
        | "lowest_first"
        | "wide_gap"
        | "puts_off"
        | "spends_safe"
        | "no_pressure"
        | "draft_pick"
      )
    | (
        | "gives_up_win"
        | "carried_pot"
        | "spends_sure"
        | "minus_too_low"
        | "minus_too_high"
        | "overpays"
        | "underbids"
        | "half_hearted"
        | "predictable"
      )
  )[];
  loss: number;
  puzzle: string | null;
}
export interface OpenPick {
  pot: number;
  card: number;
  hand: number[];
  top: number;
  rules: string[];
}
export interface PuzzleTry {
  code: string;
  game: "nimmt" | "geier";
  at: number;
  first_at: number;
  first_right: boolean;
  grade: number | null;
  streak: number;
  due: number | null;
}
export interface RestoredGames {
  added: number;
  known: number;
  damaged: number;
}
export interface Practising {
  game: "nimmt" | "geier";
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  progress?: any;
}
export interface Course {
  lessons: CourseLesson[];
  most_stars: number;
  progress: StoredProgress;
}
export interface CourseLesson {
  title: Sentence;
  text: Sentence;
  unconfirmed: string[];
  name: string;
  stars: number;
  asked: number;
  right: number;
  passed: boolean;
  needs_rule: boolean;
}
export interface StoredProgress {
  version: number;
  lessons: {
    [k: string]: StoredStanding;
  };
}
export interface StoredStanding {
  stars: number;
  asked: number;
  right: number;
}
export interface Asking {
  game: "nimmt" | "geier";
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  progress?: any;
  lesson?: string | null;
  seed?: number | null;
}
export interface CourseWithQuestion {
  lessons: CourseLesson[];
  most_stars: number;
  progress: StoredProgress;
  question: AskedQuestion;
}
export interface AskedQuestion {
  lesson: string;
  seed: number;
  wording: Sentence[];
  marking: Sentence | null;
  picture: RowsPicture | PotPicture | PilePicture | TotalsPicture;
  choices: Sentence[];
}
export interface RowsPicture {
  kind: "rows";
  rows: number[][];
  plays: CardPlayed[];
  changed: boolean;
}
export interface CardPlayed {
  name: string;
  card: number;
}
export interface PotPicture {
  kind: "pot";
  pot: number[];
  plays: CardPlayed[];
  left_out?: number[];
  taker?: number | null;
  is_minus?: boolean;
}
export interface PilePicture {
  kind: "pile";
  game: "nimmt" | "geier";
  cards: number[];
}
export interface TotalsPicture {
  kind: "totals";
  players: PlayerTotal[];
}
export interface PlayerTotal {
  name: string;
  total: number;
  best: number;
}
export interface Answering {
  game: "nimmt" | "geier";
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  progress?: any;
  lesson: string;
  seed: number;
  choice: number;
  marked?: number[] | null;
}
export interface CourseWithSolution {
  lessons: CourseLesson[];
  most_stars: number;
  progress: StoredProgress;
  solution: Solution;
  corrections: Sentence[];
}
export interface Solution {
  right: number;
  corrections: (Sentence | null)[];
  steps: Sentence[];
  picture: RowsPicture | PotPicture | PilePicture | TotalsPicture;
  unconfirmed: string[];
}
export interface Printing {
  game: "nimmt" | "geier";
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  lesson?: string | null;
  number?: number | null;
}
export interface Papers {
  game: "nimmt" | "geier";
  edition: string | null;
  lessons: LessonRule[];
  worksheet: Worksheet;
  card: RulingCard;
  setup: SetupSheet;
  scores: ScoreSheet;
}
export interface LessonRule {
  title: Sentence;
  text: Sentence;
  unconfirmed: string[];
  name: string;
}
export interface Worksheet {
  number: number;
  lesson: string | null;
  questions: SolvedQuestion[];
}
export interface SolvedQuestion {
  lesson: string;
  seed: number;
  wording: Sentence[];
  marking: Sentence | null;
  picture: RowsPicture | PotPicture | PilePicture | TotalsPicture;
  choices: Sentence[];
  solution: Solution;
}
export interface RulingCard {
  steps: (LessonRule | StatedRule)[];
  cases: (LessonRule | StatedRule)[];
  examples: WorkedExample[];
}
export interface StatedRule {
  title: Sentence;
  text: Sentence;
  unconfirmed: string[];
}
export interface WorkedExample {
  before: RowsPicture | PotPicture | PilePicture | TotalsPicture;
  after: RowsPicture | PotPicture | PilePicture | TotalsPicture;
  steps: Sentence[];
  unconfirmed: string[];
}
export interface SetupSheet {
  about: Sentence;
  layout: RowsPicture | PotPicture | PilePicture | TotalsPicture;
  steps: StatedRule[];
  checklist: string[];
}
export interface ScoreSheet {
  seats: number[];
  turns: number;
  end_score: number | null;
  unconfirmed: string[];
}
export interface PuzzleRequestBody {
  game?: "nimmt" | "geier";
  code?: string | null;
  habit?: string | null;
  step?: number | null;
  seen?: string[];
}
export interface PuzzleQuestion {
  puzzle: PosedPuzzle | null;
  source: "new" | "own" | "again" | "link";
  grade: number | null;
  habit:
    | (
        | "full_row"
        | "too_low"
        | "dear_row"
        | "cheapest_row"
        | "highest_first"
        | "lowest_first"
        | "wide_gap"
        | "puts_off"
        | "spends_safe"
        | "no_pressure"
        | "draft_pick"
      )
    | (
        | "gives_up_win"
        | "carried_pot"
        | "spends_sure"
        | "minus_too_low"
        | "minus_too_high"
        | "overpays"
        | "underbids"
        | "half_hearted"
        | "predictable"
      )
    | null;
  played: number | null;
  standing: PuzzleStanding;
}
export interface PosedPuzzle {
  code: string;
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  unconfirmed: string[];
  players: string[];
  board: Board;
  scene: Scene | null;
  hand: number[];
  answers: MoveAnswer[];
  tempting: number | null;
  figures: CoachFigures | null;
  gone?: number[];
  hands?: number[][];
  prizes?: number[];
}
export interface Board {
  game: "nimmt" | "geier";
  step: number;
  round: number;
  turn: number;
  turns_per_round: number;
  ask: ("card" | "row" | "draft") | null;
  actors: number[];
  scores: number[];
  round_scores: number[];
  past_rounds: number[][];
  taken: number[][];
  rows?: ShownRow[];
  revealed?: number[] | null;
  pool?: number[];
  hands?: number[][] | null;
  drafted_by?: number[];
  pot?: number[];
  pot_sum?: number;
  goes_to?: "highest" | "lowest";
  prizes_left?: number;
  spent?: number[][] | null;
}
export interface Scene {
  before: Board;
  events: (
    | Revealed
    | Drafted
    | Placed
    | PassedRow
    | MustChoose
    | TookRow
    | MarkerMoved
    | PotRead
    | LeftOut
    | TookPot
    | NoTaker
    | RoundEnded
  )[];
  summary: Sentence[];
  rests_on: string[];
  notes?: Note[];
}
export interface Revealed {
  cards: number[];
  type: "revealed";
  say: Sentence;
}
export interface Drafted {
  seat: number;
  card: number;
  type: "drafted";
  say: Sentence;
}
export interface Placed {
  seat: number;
  card: number;
  row: number;
  end: "back" | "front";
  beside: number;
  type: "placed";
  say: Sentence;
}
export interface PassedRow {
  seat: number;
  card: number;
  row: number;
  why: string;
  type: "passed_row";
  say: Sentence;
}
export interface MustChoose {
  seat: number;
  card: number;
  why: "too_low" | "fits_nowhere" | "no_row_takes";
  both_ends: boolean;
  type: "must_choose";
  say: Sentence;
}
export interface TookRow {
  seat: number;
  card: number;
  row: number;
  cards: number[];
  bullheads: number;
  why: "sixth" | "chosen";
  type: "took_row";
  say: Sentence;
}
export interface MarkerMoved {
  row: number;
  word: string;
  type: "marker_moved";
  say: Sentence;
}
export interface PotRead {
  pot: number[];
  total: number;
  goes_to: "highest" | "lowest";
  type: "pot_read";
  say: Sentence;
}
export interface LeftOut {
  seats: number[];
  number: number;
  type: "left_out";
  say: Sentence;
}
export interface TookPot {
  seat: number;
  number: number;
  pot: number[];
  total: number;
  why: "highest" | "lowest" | "alone";
  type: "took_pot";
  say: Sentence;
}
export interface NoTaker {
  pot: number[];
  total: number;
  fate: "carried" | "discarded" | "unclaimed";
  type: "no_taker";
  say: Sentence;
}
export interface RoundEnded {
  round: number;
  scores: number[];
  totals: number[];
  type: "round_ended";
  say: Sentence;
}
export interface MoveAnswer {
  move: number;
  right: boolean;
  loss: number;
  why: Sentence[];
}
export interface CoachFigures {
  ask: "card" | "row" | "draft";
  options: MoveFigures[];
  why_first: Sentence[];
  game: "nimmt" | "geier";
  mixes: boolean;
  assumes: Sentence;
  quick_error: number | null;
}
export interface PuzzleStanding {
  step: number;
  grade: number;
  grades: number;
}
export interface PuzzleAnswerBody {
  code: string;
  right: boolean;
  grade?: number | null;
  own?: boolean;
  step?: number;
}
export interface PuzzleReceipt {
  standing: PuzzleStanding;
  back_in: number | null;
}
export interface GeierTurn {
  names?: string[];
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  pot: number[];
  cards: number[];
  last_turn?: boolean;
}
export interface PotRuling {
  pot_sum: number;
  taker: number | null;
  left_out: number[];
  unconfirmed: string[];
  players: string[];
  verdict: Sentence[];
  steps: ToldStep[];
  carried: number[];
}
export interface ToldStep {
  title: Sentence;
  lines: Sentence[];
}
export interface NimmtTurn {
  names?: string[];
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  rows: number[][];
  cards: number[];
  take?: number[];
  marker?: number | null;
}
export interface RowRuling {
  rows: number[][];
  points: number[];
  chooser?: number;
  marker?: number;
  unconfirmed: string[];
  players: string[];
  verdict: Sentence[];
  steps: ToldStep[];
  board_rows: ShownRow[];
}
export interface FinalTotals {
  names?: string[];
  rules?: {
    [k: string]: any;
  };
  confirmed?: string[];
  game?: string;
  totals: number[];
  best_prizes?: (number | null)[] | null;
}
export interface TieRuling {
  winners: number[];
  tied: number[];
  by_tie_rule: {
    [k: string]: number[];
  };
  undecided?: number[];
  unconfirmed: string[];
  players: string[];
  verdict: Sentence[];
  steps: ToldStep[];
}
export interface StagedReport {
  engine: string;
  game: "nimmt" | "geier";
  unit: string;
  mixes: boolean;
  assumes: Sentence;
  quick: boolean;
  quick_error: number | null;
  players: string[];
  seat: number;
  say: Sentence[];
  missing: Sentence[];
  key: number[];
  decisions: JudgedDecision[];
  outcomes: (LeadParts | null)[];
  totals: LeadParts;
  loss_per_decision: LossPerDecision | null;
  split: ResultSplit | null;
  win_share: number | null;
  ending: ("won" | "shared" | "lost" | "no_winner") | null;
  winning: Sentence[];
  notes: ReviewedNote[];
  reading: Sentence[];
  habits: SeatHabits[];
  unconfirmed: string[];
  stages: DecisionScene[];
  puzzles: ReviewPuzzle[];
  record: GameRecord;
}
export interface JudgedDecision {
  ask: "card" | "row" | "draft";
  options: MoveFigures[];
  why_first: Sentence[];
  round: number;
  turn: number;
  played: number;
  coach: number;
  loss: number;
  full_loss: number | null;
  win: number | null;
  win_loss: number;
  certain_win: ("keeps" | "gives_up") | null;
  verdict: ("forced" | "best" | "equal" | "mix" | "for_points" | "slip" | "miss") | "covered";
  why: Sentence[];
}
export interface LeadParts {
  expected: number;
  loss: number;
  luck: number;
  lead: number;
}
export interface LossPerDecision {
  decisions: number;
  mean: number;
  low: number;
  high: number;
  levels: LevelLoss[];
}
export interface LevelLoss {
  level: string;
  mean: number;
}
export interface ResultSplit {
  rounds: RoundParts[];
  total: ResultParts;
}
export interface RoundParts {
  deal: number | null;
  choices: number;
  others: number;
  chance: number | null;
  lead: number;
  round: number;
}
export interface ResultParts {
  deal: number | null;
  choices: number;
  others: number;
  chance: number | null;
  lead: number;
}
export interface ReviewedNote {
  round: number;
  turn: number;
  seat: number;
  text: string | null;
  shared: boolean;
  guesses: MarkedGuess[];
}
export interface MarkedGuess {
  seat: number;
  guess: number;
  played: number;
  mark: string;
}
export interface SeatHabits {
  seat: number;
  say: Sentence[];
}
export interface DecisionScene {
  scene: Scene;
  from: number;
  step: number;
  board: Board;
  hand: number[];
  after: Board;
  hands?: number[][];
  prizes?: number[];
}
export interface ReviewPuzzle {
  decision: number;
  why: Sentence[][];
}
export interface PlayOn {
  record: {
    [k: string]: any;
  };
  seat: number;
  step: number;
  level: string;
  seed: number;
  played?: number[][];
  move?: number | null;
}
export interface PlayedOn {
  played: number[][];
  scenes: SceneFrom[];
  last: Scene | null;
  board: Board;
  hand: number[];
  sampled: boolean;
  deal: "same" | "sampled" | "later" | "drafted" | "passed";
  result: GameResult | null;
  record: GameRecord | null;
}
export interface SceneFrom {
  scene: Scene;
  from: number;
}
export interface Health {
  status: string;
}
export interface ImportedGame {
  finished: boolean;
  scores: number[];
  winners: number[];
  rounds: RoundScores[];
  unconfirmed: string[];
  by_tie_rule?: {
    [k: string]: number[];
  };
  by_hand?: (number | null)[][];
  undecided?: number[];
  absent?: number[];
  record: GameRecord;
  findings: Finding[];
  understood: Understood | null;
  history: History;
}
export interface RoundScores {
  scores: (number | null)[];
  starting_scores?: (number | null)[];
}
export interface Finding {
  key: string;
  params: {
    [k: string]: any;
  };
  differs: boolean;
}
export interface Understood {
  game: ("nimmt" | "geier") | null;
  counting: ("cards" | "rounds" | "running" | "countdown") | null;
  direction: ("down" | "across") | null;
  columns: SheetColumn[];
  players: string[];
  kinds: string[];
  of_a_player: string[];
}
export interface SheetColumn {
  place: string;
  kind: string;
  name: string | null;
  title: string;
  sample: string[];
}
export interface History {
  game: "nimmt" | "geier";
  players: string[];
  rules: {
    [k: string]: any;
  };
  seat: number | null;
  result: GameResult | null;
  unconfirmed: string[];
  rounds: RoundScores[];
  totals: number[];
  changes: Sentence[];
  absent: number[];
  turns: PastTurn[];
}
export interface PastTurn {
  before: Board;
  events: (
    | Revealed
    | Drafted
    | Placed
    | PassedRow
    | MustChoose
    | TookRow
    | MarkerMoved
    | PotRead
    | LeftOut
    | TookPot
    | NoTaker
    | RoundEnded
  )[];
  summary: Sentence[];
  rests_on: string[];
  notes?: Note[];
  after: Board;
  hand: number[] | null;
}
export interface StrategyCourse {
  game: "nimmt" | "geier";
  lessons: StrategyEntry[];
  lesson: StrategyLesson | null;
}
export interface StrategyEntry {
  name: string;
  title: Sentence;
}
export interface StrategyLesson {
  name: string;
  title: Sentence;
  idea: Sentence;
  positions: StrategyPosition[];
  worth: TipWorth;
  habit:
    | (
        | "full_row"
        | "too_low"
        | "dear_row"
        | "cheapest_row"
        | "highest_first"
        | "lowest_first"
        | "wide_gap"
        | "puts_off"
        | "spends_safe"
        | "no_pressure"
        | "draft_pick"
      )
    | (
        | "gives_up_win"
        | "carried_pot"
        | "spends_sure"
        | "minus_too_low"
        | "minus_too_high"
        | "overpays"
        | "underbids"
        | "half_hearted"
        | "predictable"
      )
    | null;
}
export interface StrategyPosition {
  puzzle: PosedPuzzle;
  warning: Sentence | null;
}
export interface TipWorth {
  gain: Sentence;
  limit: Sentence;
  method: Sentence[];
  trials: TipTrial[];
}
export interface TipTrial {
  where: Sentence;
  rounds: number;
  gain: string;
  margin: string;
}
export interface TakenSeat {
  seat: number;
  token: string;
  recovery: string;
}
export interface PlaceInQueue {
  token: string;
  recovery: string;
}
export interface SeatedBot {
  seat: number;
  id: number;
}
export interface RecoveredSeat {
  seat: number;
  token: string;
}
export interface ClaimToken {
  token: string;
  recovery?: string;
}
export interface Rematch {
  code: string;
}
export interface NewTable {
  code: string;
  seat: number | null;
  token: string;
  recovery: string | null;
}
export interface TableSnapshot {
  seq: number;
  seats: ShownSeat[];
  board: Board | null;
  last: Scene | null;
  clock: ShownClock | null;
  reactions: ShownReaction[];
  code: string;
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  confirmed: string[];
  unconfirmed: string[];
  settings: ShownSettings;
  seat_limit: number[];
  claims: ShownClaim[];
  queue: ShownLatecomer[];
  notices: Notice[];
  previous: string | null;
  next: string | null;
  club: string | null;
  tally: WinTally;
  status: "lobby" | "playing" | "finished";
  result: GameResult | null;
  picked: number | null;
  you: You | null;
  view: View | null;
}
export interface ShownSeat {
  id: number;
  name: string;
  bot: string | null;
  host: boolean;
  online: boolean;
  picked: boolean;
  covered: boolean;
  removed: boolean;
  stand_in: boolean;
  stand_in_level?: string;
}
export interface ShownClock {
  starts_in_ms: number;
  left_ms: number;
  total_ms: number;
}
export interface ShownReaction {
  id: number;
  seat: number;
  reaction: "yay" | "nice" | "laugh" | "wow" | "oh_no" | "hmm";
}
export interface ShownSettings {
  clock: number | null;
  hints: boolean;
}
export interface ShownClaim {
  id: number;
  seat: number | null;
  name?: string;
}
export interface ShownLatecomer {
  id: number;
  name: string;
}
export interface Notice {
  id: number;
  say: Sentence;
}
export interface WinTally {
  games: number;
  wins: number[];
}
export interface You {
  seat: number | null;
  host: boolean;
  claim: ("pending" | "denied") | null;
  queued: boolean;
  attempt: number;
  note: Note | null;
}
export interface View {
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  players: string[];
  seat: number;
  step: number;
  round: number;
  finished: boolean;
  ask: ("card" | "row" | "draft") | null;
  legal: number[];
  hand: number[];
  scores: number[];
  turns: RecordedTurn[];
  last_round: RecordedRound | null;
  start?: number[];
  rows?: number[][];
  revealed?: number[] | null;
  marker?: number | null;
  draft?: number[];
  hands?: number[][];
  pot?: number[];
  best_prizes?: number[];
}
export interface ImportRefusal {
  error: string;
  message: string;
  plain: string;
  understood: Understood | null;
  question: SheetQuestion | null;
}
export interface SheetQuestion {
  part: "game" | "counting" | "column" | "rule";
  answers: {
    [k: string]: number[] | null;
  };
  place: string | null;
}
export interface Refusal {
  error: string;
  message: string;
}
export interface ErrorMessage {
  type: "error";
  id: any;
  error: string;
  message: string;
}
export interface OkMessage {
  type: "ok";
  id: any;
  seat?: number;
  token?: string;
  recovery?: string;
  code?: string;
}
export interface PatchMessage {
  type: "patch";
  seq: number;
  seats?: ShownSeat[];
  board?: Board | null;
  last?: Scene | null;
  clock?: ShownClock | null;
  reactions?: ShownReaction[];
  picked?: number | null;
  you?: You | null;
  view?: View | null;
}
export interface PongMessage {
  type: "pong";
}
export interface TableMessage {
  seq: number;
  seats: ShownSeat[];
  board: Board | null;
  last: Scene | null;
  clock: ShownClock | null;
  reactions: ShownReaction[];
  code: string;
  game: "nimmt" | "geier";
  rules: {
    [k: string]: any;
  };
  confirmed: string[];
  unconfirmed: string[];
  settings: ShownSettings;
  seat_limit: number[];
  claims: ShownClaim[];
  queue: ShownLatecomer[];
  notices: Notice[];
  previous: string | null;
  next: string | null;
  club: string | null;
  tally: WinTally;
  status: "lobby" | "playing" | "finished";
  result: GameResult | null;
  picked: number | null;
  you: You | null;
  view: View | null;
  type: "table";
}
export interface BotBody {
  level: string;
}
export interface BotsCommand {
  body: BotBody;
  type: "bots";
  id?: any;
}
export interface ClaimAnswerBody {
  id: number;
  approve: boolean;
}
export interface ClaimBody {
  seat: number;
  name?: string | null;
}
export interface ClaimsAnswerCommand {
  body: ClaimAnswerBody;
  type: "claims/answer";
  id?: any;
}
export interface ClaimsCommand {
  body: ClaimBody;
  type: "claims";
  id?: any;
}
export interface ClaimsWithdrawCommand {
  body?: EmptyBody;
  type: "claims/withdraw";
  id?: any;
}
export interface EmptyBody {}
export interface CoverBody {
  id: number;
  on: boolean;
}
export interface CoverCommand {
  body: CoverBody;
  type: "cover";
  id?: any;
}
export interface HostCommand {
  body: MemberBody;
  type: "host";
  id?: any;
}
export interface MemberBody {
  id: number;
}
export interface JoinBody {
  name: string;
}
export interface LeaveCommand {
  body?: EmptyBody;
  type: "leave";
  id?: any;
}
export interface MoveBody {
  step: number;
  move: number;
  attempt?: number | null;
}
export interface MoveMessage {
  step: number;
  move: number;
  attempt?: number | null;
  type: "move";
  id?: any;
}
export interface MovesCommand {
  body: MoveBody;
  type: "moves";
  id?: any;
}
export interface NameCommand {
  body: RenameBody;
  type: "name";
  id?: any;
}
export interface RenameBody {
  id: number;
  name: string;
}
export interface NoteBody {
  round: number;
  turn: number;
  guess?: (number | null)[] | null;
  text?: string | null;
  shared?: boolean;
}
export interface NoteMessage {
  round: number;
  turn: number;
  guess?: (number | null)[] | null;
  text?: string | null;
  shared?: boolean;
  type: "note";
  id?: any;
}
export interface NotesCommand {
  body: NoteBody;
  type: "notes";
  id?: any;
}
export interface PingMessage {
  type: "ping";
  id?: any;
}
export interface PlayerCommand {
  body: PlayerKeyBody;
  type: "player";
  id?: any;
}
export interface PlayerKeyBody {
  key: string;
}
export interface QueueCommand {
  body: JoinBody;
  type: "queue";
  id?: any;
}
export interface ReactionBody {
  reaction: "yay" | "nice" | "laugh" | "wow" | "oh_no" | "hmm";
}
export interface ReactionsCommand {
  body: ReactionBody;
  type: "reactions";
  id?: any;
}
export interface RecoverBody {
  recovery: string;
}
export interface RecoverCommand {
  body: RecoverBody;
  type: "recover";
  id?: any;
}
export interface RematchBody {
  game?: string | null;
  rules?: {
    [k: string]: any;
  } | null;
  confirmed?: string[] | null;
}
export interface RematchCommand {
  body?: RematchBody;
  type: "rematch";
  id?: any;
}
export interface RemoveCommand {
  body: MemberBody;
  type: "remove";
  id?: any;
}
export interface SeatsCommand {
  body: JoinBody;
  type: "seats";
  id?: any;
}
export interface SettingsBody {
  game?: string | null;
  rules?: {
    [k: string]: any;
  } | null;
  confirmed?: string[] | null;
  settings?: TableSettings | null;
}
export interface TableSettings {
  clock?: number | null;
  hints?: boolean | null;
}
export interface SettingsCommand {
  body?: SettingsBody;
  type: "settings";
  id?: any;
}
export interface StartCommand {
  body?: EmptyBody;
  type: "start";
  id?: any;
}
export interface GameFacts {
  defaults: {
    [k: string]: any;
  };
  choices: {
    [k: string]: string[];
  };
  spans: {
    [k: string]: number[];
  };
  switches: {
    [k: string]: SwitchFacts;
  };
  seats: number[];
  fewest_wins: boolean;
  turns_per_round: number;
  highest_card: number;
  checklist: string[];
}
export interface SwitchFacts {
  needs: {
    [k: string]: any;
  };
  replaces: string[];
  has_marker: boolean;
}
export interface Page {
  address: string;
  script: string;
  styles: string[];
}
export interface PageFacts {
  pocket: boolean;
  offers_pocket: boolean;
  files: string;
  runtime: string;
  pages: Page[];
  levels: string[];
  ladder: string[];
  own_bots: {
    [k: string]: string[];
  };
  games: {
    [k: string]: GameFacts;
  };
  bullheads: number[];
  row_limit: number;
  prizes: number[];
  numbers: number[];
  checklist: string[];
  editions: {
    [k: string]: {
      [k: string]: any;
    };
  };
}
export interface ReviewProgress {
  done: number;
  of: number;
  waiting?: boolean;
}
export interface ReviewEvent {
  progress?: ReviewProgress;
  review?: StagedReport;
  error?: string;
  message?: string;
}
