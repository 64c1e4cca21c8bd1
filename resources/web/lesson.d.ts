// What app/files/web writes for each lesson of a page, as deflated JSON in base64.

interface Lesson {
    pictures: Pictures;
    knobs: { label: string; values: string[]; written: number }[];
    /** One for each combination of the knobs' values, the last knob's changing fastest. A string
     * says why that combination is not valid. */
    runs: (Run | string)[];
}

interface Pictures {
    forms: Form[];
    /** RGB in the light theme and in the dark one. */
    colours: [number, number][];
    shapes: Shape[];
    /** Each lists its shapes in painting order, as differences from the index before. */
    frames: number[][];
}

/** What stays the same while a shape moves. A path is "box", or a letter for each move, line and
 * cubic curve. One with a `cap` is an outline, and any other is filled. */
type Form =
    | { text: string; weight: number; isMono: boolean }
    | { path: string; cap?: CanvasLineCap; dashes?: number[] };

/** A form, a colour, the opacity in percent, and lengths in quarters of a pixel: the size of the font
 * or the width of the line, and then
 * - for text, the start of its baseline and its width;
 * - for a box, x, y, width, height and the corners' radius;
 * - for any other path, each point relative to the one before. */
type Shape = number[];

interface Run {
    title: string;
    question: string;
    result?: { headline: string; why: string; isHarm: boolean };
    notes: { heading: string; isDecisive: boolean; messages: string[] }[];
    /** What a slide is called, and the number of the first. */
    unit: string;
    firstNumber: number;
    slides: Slide[];
}

interface Slide {
    /** The chapter's place in the lesson's file, by which another run's is found. */
    order: number;
    headline: TextRun[];
    text: TextRun[];
    isHarm: boolean;
    remark: string;
    /** In milliseconds. */
    readingTime: number;
    /** The picture in words. */
    description: string;
    /** Asked on the slide before. */
    questions: Question[];
    evidence: { who: string; headline: string; why: string; arithmetic: string; field: string }[];
    stepsLeftOut: number;
    closing?: Closing;
    wide: Film;
    tracks: { name: string; isFirstShown: boolean; film: Film }[];
}

/** The movement from the slide before, which ends with this slide at rest. */
interface Film {
    width: number;
    height: number;
    /** Milliseconds, an index into Pictures.frames, and the run's clock in seconds. */
    frames: [number, number, number][];
}

interface TextRun {
    tag: "span" | "strong" | "code";
    text: string;
    term?: Term;
}

interface Term {
    name: string;
    meaning: string;
}

/** One without choices is answered aloud. */
interface Question {
    ask: string;
    choices: string[];
    right: number;
    why: string;
}

interface Closing {
    tracks: string[];
    columns: { title: string; meaning: string; cells: { text: string; tone: string }[] }[];
    remember: TextRun[][];
}
