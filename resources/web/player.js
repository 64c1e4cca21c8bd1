// Plays a page's lessons: the position, the questions and the controls.

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

const darkTheme = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const packedLessons = [...document.scripts].filter(script => "lesson" in script.dataset);
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const skipped = -1;

/** One lesson, at one position. */
class Player {
    /**
     * @param {Lesson} lesson
     * @param {number} number its place among the page's lessons
     */
    constructor(lesson, number) {
        this.lesson = lesson;
        this.number = number;
        this.picture = new Picture(/** @type {HTMLCanvasElement} */ (byId("picture")),
                                   lesson.pictures);
        this.settings = lesson.knobs.map(knob => knob.written);
        this.run = /** @type {Run} */ (this.chosenRun());
        /** The slide where it rests, or that it moves to. */
        this.index = 0;
        /** Between two indices during a movement. */
        this.position = 0;
        this.isPlaying = false;
        /** Whether Play goes on after the question. */
        this.resumes = false;
        this.isNarrow = false;
        this.timer = 0;
        this.animation = 0;
        /** @type {Question | undefined} */
        this.asked = undefined;
        /** @type {Map<Question, number>} */
        this.answers = new Map();
        /** @type {string | undefined} The name of the track that the reader chose. */
        this.track = undefined;
        /** @type {string | undefined} The id of the button whose panel is open. */
        this.panel = undefined;
        /** @type {Element | null} What gets the focus back when the panel closes. */
        this.opener = null;
        this.captionText = "";
        this.showKnobs();
    }

    get slide() {
        return this.run.slides[this.index];
    }

    get isAtEnd() {
        return this.index === this.run.slides.length - 1;
    }

    chosenRun() {
        const { knobs, runs } = this.lesson;
        return runs[knobs.reduce((sum, knob, i) => sum * knob.values.length + this.settings[i], 0)];
    }

    /** Ends Play and the movement under way. */
    stop() {
        clearTimeout(this.timer);
        cancelAnimationFrame(this.animation);
        this.isPlaying = false;
        this.position = this.index;
    }

    /** @param {number} index */
    jumpTo(index) {
        this.stop();
        this.asked = undefined;
        this.position = this.index = Math.max(0, Math.min(index, this.run.slides.length - 1));
        this.show();
    }

    /**
     * Plays the movement from the present position.
     * @param {number} index
     */
    moveTo(index) {
        this.asked = undefined;
        this.index = index;
        const from = reducedMotion.matches ? index : this.position;
        const { frames } = this.run.slides[Math.ceil(Math.max(from, index))].wide;
        const duration = frames[frames.length - 1][0] * Math.abs(index - from);
        const start = performance.now();
        const tick = () => {
            const elapsed = performance.now() - start;
            if (elapsed < duration) {
                this.position = between(from, index, elapsed / duration);
                this.animation = requestAnimationFrame(tick);
                this.draw();
            } else {
                this.position = index;
                this.isPlaying &&= !this.isAtEnd;
                this.show();
                if (this.isPlaying) {
                    this.timer = setTimeout(() => this.next(true), this.slide.readingTime);
                }
            }
        };
        this.position = from;
        this.show();
        tick();
    }

    /** Asks the next question or, if there is none, moves on. */
    next(plays = false) {
        this.stop();
        if (this.isAtEnd) {
            this.show();
            void openLesson(this.number + 1, 1);
            return;
        }
        if (this.asked && !this.answers.has(this.asked)) {
            this.answers.set(this.asked, skipped);
        }
        this.resumes = plays || (this.resumes && this.asked !== undefined);
        this.asked = this.run.slides[this.index + 1].questions.find(one => !this.answers.has(one));
        if (this.asked) {
            this.show();
        } else {
            this.isPlaying = this.resumes;
            this.moveTo(this.index + 1);
        }
    }

    back() {
        this.stop();
        if (this.asked) {
            this.jumpTo(this.index);
        } else if (this.index > 0) {
            this.moveTo(this.index - 1);
        } else {
            this.show();
            void openLesson(this.number - 1, Infinity);
        }
    }

    restart() {
        this.answers.clear();
        this.jumpTo(0);
    }

    /** Ends Play, and lets the movement under way finish. */
    pause() {
        clearTimeout(this.timer);
        this.isPlaying = false;
        this.showControls();
        this.draw();
    }

    togglePlay() {
        if (this.isPlaying) {
            this.pause();
        } else if (this.isAtEnd) {
            this.restart();
            this.isPlaying = true;
            this.moveTo(0);
        } else if (this.position !== this.index) {
            this.isPlaying = true;
            this.show();
        } else {
            this.next(true);
        }
    }

    /** @param {number} choice */
    answer(choice) {
        if (this.asked && !this.answers.has(this.asked) && choice < this.asked.choices.length) {
            this.answers.set(this.asked, choice);
            this.show();
            byId("next").focus();
        }
    }

    /**
     * Each slide's segment of the progress bar holds the movement to it.
     * @param {number} share of the bar
     */
    scrub(share) {
        const position = Math.max(0, Math.min(share, 1) * this.run.slides.length - 1);
        this.stop();
        this.asked = undefined;
        this.index = Math.ceil(position);
        this.position = reducedMotion.matches ? this.index : position;
        this.show();
    }

    showKnobs() {
        byId("knobs").replaceChildren(...this.lesson.knobs.map(({ label, values }, index) => {
            const select = element("select", "", ...values.map(value => new Option(value)));
            select.selectedIndex = this.settings[index];
            select.onchange = () => {
                const before = this.settings[index];
                this.settings[index] = select.selectedIndex;
                const run = this.chosenRun();
                if (typeof run === "string") {
                    select.selectedIndex = this.settings[index] = before;
                    this.openPanel("knobs", "Kubernetes refuses these values", [run]);
                    return;
                }
                const { order } = this.slide;
                this.run = run;
                this.panel = this.panel === "knobs" ? undefined : this.panel;
                const same = run.slides.findIndex(slide => slide.order === order);
                const earlier = run.slides.filter(slide => slide.order < order);
                this.jumpTo(same < 0 ? earlier.length - 1 : same);
            };
            return element("label", "", label, select);
        }));
    }

    /**
     * @param {string} owner
     * @param {string} title
     * @param {(Node | string)[]} content
     */
    openPanel(owner, title, content) {
        this.pause();
        if (!byId("panel").contains(document.activeElement)) {
            this.opener = document.activeElement;
        }
        this.panel = owner;
        byId("panel-title").textContent = title;
        byId("panel-text").replaceChildren(...content);
        byId("panel").classList.toggle("tall", owner === "lessons" || owner === "notes");
        this.showPanel();
        byId("panel-text").scrollTop = 0;
        byId("panel-text").focus();
    }

    /** @param {"why" | "notes" | "lessons"} id */
    togglePanel(id) {
        if (this.panel === id) {
            this.closePanel();
        } else if (id === "lessons") {
            this.openPanel(id, document.title, [lessonMenu(this.number)]);
        } else {
            this.openPanel(id, id === "why" ? "Why?" : "Notes on this run", []);
        }
    }

    closePanel() {
        if (this.panel && this.opener instanceof HTMLElement) {
            this.opener.focus();
        }
        this.panel = undefined;
        this.showPanel();
    }

    showPanel() {
        byId("panel").hidden = !this.panel;
        for (const id of ["why", "notes", "lessons"]) {
            byId(id).setAttribute("aria-expanded", `${this.panel === id}`);
        }
        if (this.panel === "why" || this.panel === "notes") {
            byId("panel-text").replaceChildren(
                ...this.panel === "why" ? evidenceList(this.slide) : notesList(this.run));
        }
    }

    /** @param {Term} term */
    define = term => this.openPanel("term", term.name, [term.meaning]);

    /** Updates everything. */
    show() {
        byId("player").hidden = false;
        byId("fallback").hidden = true;
        this.panel = this.panel === "term" ? undefined : this.panel;
        this.showHeader();
        this.showCaption();
        this.showControls();
        this.showPanel();
        this.layOut();
        const name = packedLessons.length > 1 ? `${packedLessons[this.number].dataset.lesson}/` : "";
        const hash = `#${name}${this.run.firstNumber + this.index}`;
        if (hash !== location.hash && (location.hash || this.index > 0 || this.number > 0)) {
            history.replaceState(null, "", location.href.split("#")[0] + hash);
        }
    }

    showHeader() {
        const { title, question, result, notes, slides } = this.run;
        // A title may give away the answer to a question that is still to come.
        const asks = slides.slice(this.index + 1).some(slide => slide.questions.length > 0);
        byId("title").textContent = byId("title").title = (asks && question) || title;
        byId("lessons").hidden = packedLessons.length < 2;
        const decisive = notes.find(group => group.isDecisive);
        byId("notes").textContent = decisive?.heading ?? "Notes";
        byId("notes").className = decisive ? "harm" : "";
        byId("notes").hidden = notes.length === 0 && !result;
        byId("result").hidden = !result;
        byId("result").className = result?.isHarm ? "harm" : "";
        byId("result").textContent = withUnitsJoined(result?.headline ?? "");
    }

    showCaption() {
        const caption = byId("caption");
        caption.className = this.asked ? "asking" : this.position !== this.index ? "moving" : "";
        // A screen reader says the caption again whenever its elements are replaced.
        const parts = this.captionParts();
        const text = `${this.index} ${parts.map(part => part.textContent).join()}`;
        if (text !== this.captionText) {
            this.captionText = text;
            caption.replaceChildren(...parts);
        }
    }

    captionParts() {
        const { asked, slide } = this;
        if (asked) {
            return questionCard(asked, this.answers.get(asked), choice => this.answer(choice));
        }
        const revealed = slide.questions
            .filter(one => this.answers.get(one) === skipped && one.choices.length > 0)
            .map(one => `Answer: ${one.choices[one.right].replace(/\.$/, "")}. `);
        const remark = revealed.join("") || (slide.remark && `${slide.remark}: `);
        return [
            element("h2", slide.isHarm ? "harm" : "", ...styled(slide.headline, this.define)),
            element("p", "", element("span", "remark", remark), ...styled(slide.text, this.define)),
        ];
    }

    showControls() {
        const { slides, unit, firstNumber } = this.run;
        const isLastLesson = this.number === packedLessons.length - 1;
        // A button that is really disabled would lose the focus.
        byId("back").setAttribute("aria-disabled", `${!this.index && !this.number && !this.asked}`);
        byId("next").setAttribute("aria-disabled", `${this.isAtEnd && isLastLesson}`);
        byId("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
        scrubber.max = `${slides.length - 1}`;
        scrubber.valueAsNumber = this.index;
        scrubber.setAttribute("aria-valuetext",
            `${unit} ${firstNumber + this.index} of ${firstNumber + slides.length - 1}`);
        byId("segments").style.setProperty("--count", `${slides.length}`);
        byId("segments").replaceChildren(...slides.map(() => element("i", "")));
        byId("picture").setAttribute("aria-label", this.slide.description);
    }

    /** Shows one track at a time where the wide picture would be too small to read. */
    layOut() {
        const { wide, tracks, closing } = this.slide;
        const isClosing = closing !== undefined && this.position === this.index;
        byId("picture").hidden = isClosing;
        byId("closing").hidden = !isClosing;

        const { clientWidth, clientHeight } = byId("stage");
        /** @param {Film} film */
        const scaleOf = film => Math.min(clientWidth / film.width, clientHeight / film.height);
        this.isNarrow = scaleOf(wide) < Math.min(0.61, 0.85 * scaleOf(tracks[0].film));

        const hadFocus = byId("tracks").contains(document.activeElement);
        byId("tracks").hidden = !this.isNarrow || tracks.length < 2 || isClosing;
        const shown = this.shownTrack(this.slide);
        const choices = tracks.map(track => {
            const choice = button("", () => {
                this.track = track.name;
                this.layOut();
            }, track.name);
            choice.setAttribute("aria-pressed", `${track === shown}`);
            return choice;
        });
        byId("tracks").replaceChildren(...choices);
        if (hadFocus) {
            choices[tracks.indexOf(shown)].focus();
        }
        if (isClosing) {
            const isNarrow = clientWidth < 600;
            byId("closing").replaceChildren(...closingCard(closing, isNarrow, this.define));
            fitText(byId("closing"));
        }
        fitText(byId("caption"));
        this.draw();
    }

    /** @param {Slide} slide */
    shownTrack({ tracks }) {
        return tracks.find(track => track.name === this.track) ??
            tracks.find(track => track.isFirstShown) ?? tracks[0];
    }

    /** Updates what changes during a movement. */
    draw() {
        const ahead = Math.ceil(this.position);
        const slide = this.run.slides[ahead];
        const film = this.isNarrow ? this.shownTrack(slide).film : slide.wide;
        const clock = this.picture.draw(film, 1 - (ahead - this.position), darkTheme.matches);
        byId("clock").textContent = clockText(clock);
        byId("segments").querySelectorAll("i").forEach((segment, index) =>
            segment.style.setProperty("--filled", `${100 * (this.position + 1 - index)}%`));
    }
}

/** @type {Player | undefined} */
let player;

/** @param {number} current */
function lessonMenu(current) {
    return element("ol", "", ...packedLessons.map(({ dataset }, number) => {
        const link = element("a", "", dataset.title ?? "");
        link.href = `#${dataset.lesson}`;
        link.onclick = event => {
            event.preventDefault();
            player?.closePanel();
            void openLesson(number, 1);
        };
        if (number === current) {
            link.setAttribute("aria-current", "page");
        }
        return element("li", "", link);
    }));
}

/**
 * Does nothing if the page has no such lesson.
 * @param {number} number
 * @param {number} chapter counted from 1
 */
async function openLesson(number, chapter) {
    const packed = packedLessons[number];
    if (!packed) {
        return;
    }
    if (player?.number !== number) {
        const bytes = Uint8Array.from(atob(packed.text), letter => letter.charCodeAt(0));
        const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
        const lesson = /** @type {Lesson} */ (await new Response(stream).json());
        player?.stop();
        player = new Player(lesson, number);
    }
    player.jumpTo(chapter - player.run.firstNumber);
}

/** `#3` is a chapter of the first lesson, `#tour` a lesson, and `#tour/3` a chapter of that. */
function followLink() {
    const [first, second] = location.hash.slice(1).split("/");
    const named = packedLessons.findIndex(({ dataset }) => dataset.lesson === first);
    void openLesson(Math.max(named, 0), parseInt(named < 0 ? first : second) || 1);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
    const { key, target } = event;
    const isIn = (/** @type {string} */ selector) =>
        target instanceof Element && target.closest(selector) !== null;
    const isVertical = key === "ArrowUp" || key === "ArrowDown";
    if (!player || event.ctrlKey || event.altKey || event.metaKey ||
        (key === " " && isIn("button, summary, select")) ||
        (isVertical && isIn("#panel, #closing, select"))) {
        return;
    }
    if (["ArrowRight", "ArrowDown", "PageDown"].includes(key)) {
        player.next();
    } else if (["ArrowLeft", "ArrowUp", "PageUp"].includes(key)) {
        player.back();
    } else if (key === " ") {
        player.togglePlay();
    } else if (key === "Home") {
        player.restart();
    } else if (key === "End") {
        player.jumpTo(Infinity);
    } else if (key.toLowerCase() === "w") {
        player.togglePanel("why");
    } else if (key === "Escape") {
        player.closePanel();
    } else if (/^[1-9]$/.test(key) && player.asked) {
        player.answer(Number(key) - 1);
    } else {
        return;
    }
    event.preventDefault();
}

/** A swipe turns the page. A click goes on or, in the picture's left quarter, back. */
function followPointer() {
    for (const area of [byId("picture"), byId("closing"), byId("caption")]) {
        /** @type {PointerEvent | undefined} */
        let down;
        area.onpointerleave = () => {
            down = undefined;
        };
        area.onpointerdown = event => {
            down = event;
        };
        area.onpointerup = event => {
            if (!down || event.button !== 0 || !event.isPrimary) {
                return;
            }
            const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
            const isPicture = area === byId("picture");
            // In text, dragging the mouse selects.
            const isSwipe = (isPicture || event.pointerType !== "mouse") &&
                Math.abs(across) > Math.max(40, Math.abs(along));
            const isClick = isPicture && Math.hypot(across, along) < 10;
            if (isSwipe ? across > 0 : isClick && event.offsetX < area.clientWidth / 4) {
                player?.back();
            } else if (isSwipe || isClick) {
                player?.next();
            }
            down = undefined;
        };
    }
}

/** The slider over the progress bar is only for keys and screen readers, as it has whole steps. */
function followProgressBar() {
    const bar = byId("progress");
    bar.onpointerdown = bar.onpointermove = event => {
        if (event.type === "pointerdown" && event.button === 0) {
            bar.setPointerCapture(event.pointerId);
        }
        if (bar.hasPointerCapture(event.pointerId)) {
            const { left, width } = bar.getBoundingClientRect();
            player?.scrub((event.clientX - left) / width);
        }
    };
    bar.onpointerup = bar.onpointercancel = event => {
        if (bar.hasPointerCapture(event.pointerId)) {
            player?.moveTo(player.index);
        }
    };
    scrubber.oninput = () => player?.jumpTo(scrubber.valueAsNumber);
}

byId("back").onclick = () => player?.back();
byId("next").onclick = () => player?.next();
byId("play").onclick = () => player?.togglePlay();
byId("close").onclick = () => player?.closePanel();
for (const id of /** @type {const} */ (["why", "notes", "lessons"])) {
    byId(id).onclick = () => player?.togglePanel(id);
}
darkTheme.onchange = () => player?.draw();
addEventListener("resize", () => player?.layOut());
visualViewport?.addEventListener("resize", () =>
    byId("player").classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1.05));
addEventListener("keydown", pressKey);
addEventListener("hashchange", followLink);
followPointer();
followProgressBar();
followLink();
