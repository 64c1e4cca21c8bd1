// Draws the frames that the C++ views painted, and the moments between two of them.
/* exported Picture */

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
function between(from, to, share) {
    return from + (to - from) * share;
}

/**
 * How likely it is that two shapes are one thing at two moments; 0 if they cannot be.
 * @param {Shape} one
 * @param {Shape} other
 */
function likeness(one, other) {
    if (one[0] !== other[0]) {
        return 0;
    }
    let distance = one[1] === other[1] ? 0 : 60;
    for (let index = 3; index < one.length; index++) {
        // A thing moves further than it grows.
        distance += Math.abs(one[index] - other[index]) * (index === 4 || index === 5 ? 1 : 4);
    }
    return distance > 2400 ? 0 : 1 / (1 + distance / 400);
}

/**
 * Joins the two halves of a shape that changed its place in the painting order, as a Pod does when
 * it lands. It would otherwise be seen twice.
 * @param {(Shape | undefined)[][]} pairs
 */
function joinReordered(pairs) {
    const leaving = pairs.filter(([, after]) => !after);
    for (const arriving of pairs.filter(([before]) => !before)) {
        let [nearest, most] = [arriving, 0.5];
        for (const pair of leaving) {
            const alike = pair[0] && arriving[1] ? likeness(pair[0], arriving[1]) : 0;
            if (alike > most) {
                [nearest, most] = [pair, alike];
            }
        }
        [arriving[0], nearest[0]] = [nearest[0], undefined];
    }
    return pairs.filter(([before, after]) => before ?? after);
}

/**
 * Pairs the shapes of two frames, in their order where it can, as a diff does. A shape that is in
 * only one of them has no partner.
 * @param {Shape[]} from
 * @param {Shape[]} to
 * @returns {(Shape | undefined)[][]}
 */
function pairShapes(from, to) {
    // Comparing only shapes at nearly the same place in both lists keeps large pictures quick.
    const reach = Math.abs(from.length - to.length) + 150;
    const width = to.length + 1;
    const best = new Float32Array((from.length + 1) * width);
    for (let i = from.length - 1; i >= 0; i--) {
        for (let j = Math.min(to.length - 1, i + reach); j >= Math.max(0, i - reach); j--) {
            const at = i * width + j;
            const paired = best[at + width + 1] + likeness(from[i], to[j]);
            best[at] = Math.max(paired, best[at + width], best[at + 1]);
        }
    }
    const pairs = [];
    for (let i = 0, j = 0; i < from.length || j < to.length;) {
        const at = i * width + j;
        if (j === to.length || (i < from.length && best[at] === best[at + width])) {
            pairs.push([from[i++], undefined]);
        } else if (i === from.length || best[at] === best[at + 1]) {
            pairs.push([undefined, to[j++]]);
        } else {
            pairs.push([from[i++], to[j++]]);
        }
    }
    return joinReordered(pairs);
}

class Picture {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Pictures} pictures
     */
    constructor(canvas, pictures) {
        this.canvas = canvas;
        this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        this.pictures = pictures;
        /** @type {Map<string, ReturnType<typeof pairShapes>>} */
        this.pairs = new Map();
        this.theme = 0;
    }

    /**
     * Draws a moment of a film, as large as the canvas allows, and returns the run's clock.
     * @param {Film} film
     * @param {number} share of the film, from 0 to 1
     * @param {boolean} isDark
     */
    draw(film, share, isDark) {
        const { canvas, context } = this;
        canvas.width = Math.round(canvas.clientWidth * devicePixelRatio); // also clears it
        canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
        const scale = Math.min(canvas.width / film.width, canvas.height / film.height);
        context.translate((canvas.width - film.width * scale) / 2,
                          (canvas.height - film.height * scale) / 2);
        context.scale(scale / 4, scale / 4);
        context.lineJoin = "round";
        this.theme = isDark ? 1 : 0;

        const time = share * film.frames[film.frames.length - 1][0];
        const next = film.frames.findIndex(([reached]) => reached >= time);
        const [end, to, clockTo] = film.frames[next];
        const [start, from, clockFrom] = film.frames[end === time ? next : next - 1];
        const blend = end === time ? 1 : (time - start) / (end - start);
        for (const [before, after] of this.pairsOf(from, to)) {
            if (before && after) {
                this.drawShape(before, after, blend, 1);
            } else if (before) {
                this.drawShape(before, before, 0, Math.min(1, 2 - 2 * blend));
            } else if (after) {
                this.drawShape(after, after, 0, Math.min(1, 2 * blend));
            }
        }
        return Math.floor(between(clockFrom, clockTo, blend));
    }

    /**
     * @param {number} from
     * @param {number} to
     */
    pairsOf(from, to) {
        const key = `${from} ${to}`;
        const pairs = this.pairs.get(key) ??
            (from === to ? this.shapesOf(to).map(shape => [shape, shape])
                         : pairShapes(this.shapesOf(from), this.shapesOf(to)));
        this.pairs.set(key, pairs);
        return pairs;
    }

    /** @param {number} frame */
    shapesOf(frame) {
        let index = 0;
        return this.pictures.frames[frame].map(step => this.pictures.shapes[index += step]);
    }

    /**
     * @param {Shape} from
     * @param {Shape} to
     * @param {number} blend
     * @param {number} fade
     */
    drawShape(from, to, blend, fade) {
        const { context, pictures } = this;
        const form = pictures.forms[from[0]];
        const [, , opacity, size, ...lengths] = from.map((each, i) => between(each, to[i], blend));
        const [one, other] = [from, to].map(shape => pictures.colours[shape[1]][this.theme]);
        const rgb = [16, 8, 0].map(bit => between(one >> bit & 255, other >> bit & 255, blend));
        context.fillStyle = context.strokeStyle = `rgb(${rgb.join()})`;
        context.globalAlpha = fade * opacity / 100;
        if ("text" in form) {
            // The text takes the width that the view measured, whichever font stands in.
            const [x, y, width] = lengths;
            const family = form.isMono ? '"JetBrains Mono", ui-monospace, monospace'
                                       : "Inter, system-ui, sans-serif";
            const text = form.text.replace(/(\d)x(?=\d)/g, "$1\u200cx"); // not a product
            context.font = `${form.weight} ${size}px ${family}`;
            context.save();
            context.transform(width / (context.measureText(text).width || 1), 0, 0, 1, x, y);
            context.fillText(text, 0, 0);
            context.restore();
            return;
        }
        this.trace(form.path, lengths);
        if (form.cap) {
            context.lineWidth = size;
            context.lineCap = form.cap;
            context.setLineDash((form.dashes ?? []).map(length => length * size));
            context.stroke();
        } else {
            context.fill("evenodd");
        }
    }

    /**
     * @param {string} path
     * @param {number[]} lengths
     */
    trace(path, lengths) {
        const { context } = this;
        context.beginPath();
        if (path === "box") {
            const [x, y, width, height, radius] = lengths;
            context.roundRect(x, y, width, height, Math.max(0, radius));
            return;
        }
        let [x, y, read] = [0, 0, 0];
        /** @type {() => [number, number]} */
        const point = () => [x += lengths[read++], y += lengths[read++]];
        for (const verb of path) {
            if (verb === "m") {
                context.moveTo(...point());
            } else if (verb === "l") {
                context.lineTo(...point());
            } else {
                context.bezierCurveTo(...point(), ...point(), ...point());
            }
        }
    }
}
