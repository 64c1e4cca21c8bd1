// Setting a knob back must restore the text byte for byte, but a change can delete text: Recreate
// removes the bounds, and Off removes a probe. So a document records its knob changes. Changing a
// knob again amends its earlier step and replays the later steps, much as `git rebase` would.

#include "model/editing/knobs.h"
#include "model/editing/text_merge.h"
#include "model/kubernetes/api/metadata.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace rollscope::editing {

struct KnobHistory {
    /// What a knob changes.
    struct Target {
        Knob knob = Knob::Replicas;
        TrackChoice track;
        std::string workload; ///< the focus; empty if the knob does not depend on it
        bool operator==(const Target&) const = default;
    };

    /// One change of a knob or, without a target, all other edits between two such changes.
    struct Step {
        Document before;
        std::optional<Target> target;
        std::optional<KnobValue> from; ///< the knob's value in `before`
        std::optional<KnobValue> to;   ///< empty once the knob has been set back
        KnobState previous;            ///< just before the knob was last changed
    };

    std::vector<Step> steps;
    Document result;
};

namespace {

using HistoryStep = KnobHistory::Step;

KnobHistory::Target targetOf(const Knobs& knobs, Knob knob, TrackChoice track)
{
    const std::string& key = knobSpec(knob).key;
    const bool followsFocus = key.empty() || key == "images";
    return {knob, track, followsFocus ? qualifiedName(knobs.track(track).focus->meta) : ""};
}

Document withoutHistory(Document document)
{
    document.knobHistory.reset();
    return document;
}

Document withHistory(KnobHistory history)
{
    constexpr std::ptrdiff_t maxSteps = 64;
    auto& steps = history.steps;
    steps.erase(steps.begin(), steps.end() - std::min(std::ssize(steps), maxSteps));
    Document document = history.result;
    document.knobHistory = std::make_shared<const KnobHistory>(std::move(history));
    return document;
}

/// The document's history, with a last step for any edits since the last knob change.
KnobHistory historyOf(const Document& document)
{
    KnobHistory history{{}, withoutHistory(document)};
    if (const auto& recorded = document.knobHistory) {
        history.steps = recorded->steps;
        if (recorded->result.sources != document.sources ||
            recorded->result.overlay != document.overlay) {
            history.steps.push_back({.before = recorded->result});
        }
    }
    return history;
}

template <typename Setting>
Setting mergeSetting(const Setting& base, const Setting& ours, const Setting& theirs)
{
    return theirs == base ? ours : theirs;
}

Value mergeTrees(const Value& base, const Value& ours, const Value& theirs)
{
    if (theirs == base || !theirs.isMap() || ours.isList()) {
        return mergeSetting(base, ours, theirs);
    }
    Value merged = theirs;
    for (const Value* side : {&theirs, &ours}) {
        for (const Member& member : side->members()) {
            const std::string& key = member.key;
            merged = merged.with(key, mergeTrees(base[key], ours[key], theirs[key]));
        }
    }
    return merged;
}

/// Repeats on `ours` the edits that led from `base` to `theirs`. Throws InputError on a conflict.
Document mergeDocuments(const Document& base, const Document& ours, Document theirs)
{
    for (std::size_t index = 0; index < base.sources.size(); ++index) {
        const SourceText& old = *base.sources[index];
        // Save As changes a name, and adding a cluster dump changes the positions.
        const auto edited = theirs.sources.size() == base.sources.size()
                                ? theirs.sources.begin() + static_cast<std::ptrdiff_t>(index)
                                : std::ranges::find(theirs.sources, old.name, &SourceText::name);
        if (edited == theirs.sources.end()) {
            continue;
        }
        auto text = mergeTexts(old.text, ours.sources[index]->text, (*edited)->text);
        if (!text) {
            throw InputError({}, "The text has been edited where the knob changed it.");
        }
        *edited = makeSource((*edited)->name, std::move(*text));
    }
    Overlay& overlay = theirs.overlay;
    overlay.start = mergeSetting(base.overlay.start, ours.overlay.start, overlay.start);
    overlay.drain = mergeSetting(base.overlay.drain, ours.overlay.drain, overlay.drain);
    overlay.gpus = mergeSetting(base.overlay.gpus, ours.overlay.gpus, overlay.gpus);
    overlay.scenario = mergeTrees(base.overlay.scenario, ours.overlay.scenario, overlay.scenario);
    return theirs;
}

/// Runs the steps from `first` again, and updates what they record. Throws InputError if one fails.
Knobs replaySteps(KnobHistory& history, std::size_t first)
{
    std::vector<HistoryStep>& steps = history.steps;
    Knobs knobs(steps[first].before);
    for (std::size_t index = first; index < steps.size(); ++index) {
        HistoryStep& step = steps[index];
        const Document oldBefore = std::exchange(step.before, knobs.document());
        if (!step.target) {
            const Document& after =
                index + 1 < steps.size() ? steps[index + 1].before : history.result;
            knobs = Knobs(mergeDocuments(oldBefore, knobs.document(), after));
            continue;
        }
        step.from = knobs.value(step.target->knob, step.target->track);
        if (step.to) {
            knobs = knobs.withValue(step.target->knob, step.target->track, *step.to);
        }
    }
    history.result = knobs.document();
    return knobs;
}

/// Whether anything but a knob has changed the document after that step.
bool isEditedAfter(const KnobHistory& history, std::size_t first)
{
    return std::ranges::any_of(history.steps | std::views::drop(first + 1),
                               [](const HistoryStep& step) { return !step.target; });
}

/// Whether the other knobs that were changed after step `first` kept their value on every track.
bool keepsLaterChanges(const KnobHistory& history, std::size_t first, const Knobs& before,
                       const Knobs& after)
{
    for (const HistoryStep& step : history.steps | std::views::drop(first + 1)) {
        if (!step.target || !step.to || step.target->knob == history.steps[first].target->knob) {
            continue;
        }
        for (std::size_t track = 0; track < before.scenario().tracks.size(); ++track) {
            const auto old = before.value(step.target->knob, track);
            const auto now = after.value(step.target->knob, track);
            if (old && now && old != now) {
                return false;
            }
        }
    }
    return true;
}

/// The document in which step `first` sets its knob to `value` or, with `moveToEnd`, in which a new
/// last step does instead. Nothing if the knob would not end at that value.
std::optional<Document> withStepChanged(const Knobs& current, KnobHistory history,
                                        std::size_t first, const KnobValue& value, bool moveToEnd)
{
    const KnobHistory::Target target = *history.steps[first].target;
    const KnobState present = *current.read(target.knob, target.track);
    const bool mayHaveMoved = history.steps[first].to && isEditedAfter(history, first);
    const bool setsBack = history.steps[first].from == value;
    for (HistoryStep& step : history.steps | std::views::drop(first)) {
        if (step.target == target) {
            step.to.reset();
            step.previous = present;
        }
    }
    if (moveToEnd) {
        history.steps.push_back({history.result, target, present.value, value, present});
    } else if (!setsBack) {
        history.steps[first].to = value;
    }
    try {
        const Knobs result = replaySteps(history, first);
        // If undoing the step leaves the knob as it is, the step changed something else, such as a
        // track that has since moved.
        if (moveToEnd && mayHaveMoved && history.steps.back().from == present.value) {
            return std::nullopt;
        }
        if (result.scenario().tracks.size() == current.scenario().tracks.size() &&
            result.value(target.knob, target.track) == value &&
            (setsBack || keepsLaterChanges(history, first, current, result))) {
            return withHistory(std::move(history));
        }
    } catch (const InputError&) {
        return std::nullopt; // a later step depends on the value that this one had
    }
    return std::nullopt;
}

} // namespace

Document Knobs::documentWith(Knob knob, TrackChoice choice, const KnobValue& value) const
{
    const std::optional<KnobState> present = read(knob, choice);
    if (!present || present->value == value) {
        return m_document;
    }
    KnobHistory history = historyOf(m_document);
    const KnobHistory::Target target = targetOf(*this, knob, choice);

    // Try the steps that started at this value first, and then the knob's latest step.
    std::vector<std::pair<std::size_t, bool>> attempts;
    std::optional<std::size_t> latest;
    for (std::size_t index = 0; index < history.steps.size(); ++index) {
        if (const HistoryStep& step = history.steps[index]; step.target == target) {
            latest = index;
            if (step.from == value) {
                attempts.emplace_back(index, false);
            }
        }
    }
    if (latest) {
        if (history.steps[*latest].from != value) {
            attempts.emplace_back(*latest, false);
        }
        attempts.emplace_back(*latest, true);
    }
    for (const auto& [index, moveToEnd] : attempts) {
        if (auto changed = withStepChanged(*this, history, index, value, moveToEnd)) {
            return std::move(*changed);
        }
    }
    // A change that the knob no longer shows becomes an ordinary edit, which is never set back.
    if (const HistoryStep* last = latest ? &history.steps[*latest] : nullptr;
        last != nullptr && isEditedAfter(history, *latest) &&
        (last->to ? last->to : last->from) != present->value) {
        for (HistoryStep& step : history.steps) {
            if (step.target == target) {
                step.target.reset();
            }
        }
    }
    history.steps.push_back({history.result, target, present->value, value, *present});
    history.result = withoutHistory(withValue(knob, choice, value).document());
    return withHistory(std::move(history));
}

std::optional<KnobState> Knobs::read(Knob knob, TrackChoice choice) const
{
    std::optional<KnobState> reading = knobSpec(knob).read(inputsFor(choice));
    if (!reading || !reading->pods || !m_document.knobHistory) {
        return reading;
    }
    // Many percentages round to the same count. Switching the unit back restores the earlier value.
    const KnobHistory::Target target = targetOf(*this, knob, choice);
    for (const HistoryStep& step : m_document.knobHistory->steps) {
        if (step.target == target && step.previous.inOtherUnit == reading->value) {
            reading->inOtherUnit = step.previous.value;
        }
    }
    return reading;
}

} // namespace rollscope::editing
