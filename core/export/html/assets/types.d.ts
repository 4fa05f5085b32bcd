// The data that the C files of core/export/html pack into pages. Pictures are known by their index.

type Mode = "before" | "after" | "diff";

// What is left out of a large function is missing here.
interface Views {
  picture?: number;
  modes?: number[];
  focus?: number[];
  timeline?: number;
  plot?: number;
  otherSteps?: string;
  life?: string;
}

interface CallData {
  evidence: number[];
  partners: number[];
  rule?: string;
  details?: string;
  versions?: string;
  remedies?: [text: string, remark: string][];
}

type Step = [picture: number, stage: number, caption: string];

interface ListingData {
  title: string;
  rows: [margin: string, text: string, ...instructions: number[]][];
}

interface ViewerData {
  call?: string;
  mode: Mode;
  focus: boolean;
  pictures: { shapes: number; templates: string[] }; // see pictures.c
  numbers: Uint8Array;
  unselected: Views;
  views: Record<string, Views>; // of the calls that have a picture
  calls: Record<string, CallData>;
  timelines: Step[][];
  stages: string[];
  outcome: string;
  legend: number; // a bit for each key
  titles: Record<string, string>;
  sharedLines: Record<string, number>;
  listings: ListingData[];
}

// A step of null is the result.
interface ViewerState {
  call: string | null;
  mode: Mode;
  focus: boolean;
  step: number | null;
}

type Place = [weight: number, cost: string, ...calls: number[]];
type PlaceList = [name: string, title: string, places: Place[]];

interface IndexData {
  // Its counts are of findings, edits and blocks, and then of the calls with each fate.
  functions: [name: string, file: string, page: string, counts: number[], reasons: [string, number, number][]][];
  calls: [owner: number, id: number, label: string, headline: string, file: string, line: number][];
  reasons: Record<string, string>;
  categories: PlaceList[];
  groups: Record<string, PlaceList[]>;
}

// See constants.c.
declare const RULES: Record<string, string>;
declare const LEGEND: [key: number, svg: string][];

// Newer than Debian 12's TypeScript.
declare class DecompressionStream {
  constructor(format: "deflate");
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<Uint8Array>;
}
