// Makes the page's text. Every string becomes a text node, and none is read as markup.
/* exported button, styled, questionCard, closingCard, evidenceList, notesList, fitText, clockText */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
function button(className, onClick, ...children) {
    const made = element("button", className, ...children);
    made.onclick = onClick;
    return made;
}

/**
 * Keeps "60 s" on one line.
 * @param {string} text
 */
function withUnitsJoined(text) {
    return text.replace(/(\d) (?=(s|min|h)\b)/g, "$1\u00a0");
}

/**
 * @param {TextRun[]} runs
 * @param {(term: Term) => void} define
 */
function styled(runs, define) {
    return runs.map(({ tag, text, term }) => {
        if (!term) {
            return element(tag, "", withUnitsJoined(text));
        }
        const link = button("term", () => define(term), text);
        link.title = term.meaning;
        return element(tag, "", link);
    });
}

/**
 * @param {Question} question
 * @param {number | undefined} chosen
 * @param {(choice: number) => void} choose
 */
function questionCard(question, chosen, choose) {
    const isOpen = chosen === undefined;
    const isRight = chosen === question.right;
    const verdict = `${isRight ? "Right." : "Not quite."} ${question.why}`;
    const heading = element("h2", isRight ? "good" : "", isOpen ? question.ask : verdict);
    if (question.choices.length === 0) {
        return [heading, element("p", "", "Answer aloud, and then go on.")];
    }
    const choices = question.choices.map((text, index) => {
        const [tone, sign, spoken] = !isOpen && index === question.right
            ? ["good", "✓", " (the right answer)"]
            : index === chosen ? ["harm", "✗", " (your answer)"] : ["", `${index + 1}`, ""];
        const choice = button(tone, () => choose(index), element("b", "", sign),
                              element("span", "", text), element("span", "spoken", spoken));
        choice.disabled = !isOpen;
        return choice;
    });
    return [heading, element("div", "choices", ...choices)];
}

/**
 * @param {Closing} closing
 * @param {boolean} isNarrow each track's name is then above its figures
 * @param {(term: Term) => void} define
 */
function comparisonTable({ tracks, columns }, isNarrow, define) {
    const isNamed = tracks.length > 1;
    const titles = columns.map(({ title, meaning }) =>
        element("th", "column", button("term", () => define({ name: title, meaning }), title)));
    const groups = columns[0].cells.map((_, track) => {
        const name = element("th", "track", tracks[track] ?? "");
        name.scope = "rowgroup";
        name.colSpan = isNarrow ? columns.length : 1;
        const figures = columns.map(({ cells }) => {
            const { text, tone } = cells[track];
            const sign = tone === "harm" ? "⚠\ufe0e " : tone && "✓ ";
            return element("td", tone, sign, withUnitsJoined(text));
        });
        const rows = !isNamed ? [figures] : isNarrow ? [[name], figures] : [[name, ...figures]];
        return element("tbody", "", ...rows.map(cells => element("tr", "", ...cells)));
    });
    const corner = isNamed && !isNarrow ? [element("td", "")] : [];
    return element("table", isNarrow ? "narrow" : "",
                   element("thead", "", element("tr", "", ...corner, ...titles)), ...groups);
}

/**
 * @param {Closing} closing
 * @param {boolean} isNarrow
 * @param {(term: Term) => void} define
 */
function closingCard(closing, isNarrow, define) {
    const { columns, remember } = closing;
    /** @type {HTMLElement[]} */
    const parts = columns.length > 0 ? [comparisonTable(closing, isNarrow, define)] : [];
    if (remember.length > 0) {
        const points = remember.map(point => element("li", "", ...styled(point, define)));
        parts.push(element("ul", "", ...points));
    }
    return parts;
}

/**
 * The latest step comes first, and is open.
 * @param {Slide} slide
 */
function evidenceList({ evidence, stepsLeftOut }) {
    /** @type {HTMLElement[]} */
    const parts = evidence.map(({ who, headline, why, arithmetic, field }, index) => {
        const step = element("details", "",
            element("summary", "", `${headline} `, element("small", "", who)),
            element("p", "", why),
            arithmetic && element("pre", "", arithmetic),
            field && element("p", "", "Set by ", element("code", "", field)));
        step.open = index === evidence.length - 1;
        return step;
    }).reverse();
    if (parts.length > 1) {
        parts.splice(1, 0, element("h3", "", "Before that"));
    }
    if (stepsLeftOut > 0) {
        parts.push(element("p", "", `Earlier steps that are not listed: ${stepsLeftOut}.`));
    }
    return parts;
}

/** @param {Run} run */
function notesList({ result, notes }) {
    return [
        ...result ? [element("h3", "", result.headline), element("p", "", result.why)] : [],
        ...notes.flatMap(({ heading, isDecisive, messages }) => [
            element("h3", isDecisive ? "harm" : "", heading),
            element("ul", "", ...messages.map(message => element("li", "", message))),
        ]),
    ];
}

/**
 * Makes the font smaller until the text fits its box. What is still too long scrolls.
 * @param {HTMLElement} box
 */
function fitText(box) {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const smallest = Math.min(13, 0.87 * rem); // as --smallest
    box.style.fontSize = "";
    let size = parseFloat(getComputedStyle(box).fontSize);
    while (size > smallest &&
           (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)) {
        size = Math.max(smallest, size * 0.95);
        box.style.fontSize = `${size}px`;
    }
}

/** @param {number} seconds */
function clockText(seconds) {
    /** @param {number} number */
    const padded = number => `${Math.floor(number) % 60}`.padStart(2, "0");
    const start = seconds < 3600 ? Math.floor(seconds / 60)
                                 : `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}`;
    return `${start}:${padded(seconds)}`;
}
