#include "model/teaching/lesson/lesson_edits.h"

#include "model/editing/edits.h"
#include "model/editing/list_order.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/lesson/read_lesson.h"
#include "model/teaching/lesson/picture_objects.h"
#include "model/teaching/lesson/played_lesson.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace rollscope::teaching {
namespace {

const char* listKeyOf(LessonPart part)
{
    return part == LessonPart::Chapter    ? "chapters"
           : part == LessonPart::Question ? "predict"
                                          : "remember";
}

Value textUnlessEmpty(std::string_view text)
{
    return text.empty() ? Value() : Value::string(std::string(text));
}

Value lessonPositionTree(const LessonPosition& position)
{
    using enum LessonPosition::Anchor;
    const std::string event = position.anchor == Start ? "start"
                              : position.anchor == End ? "end"
                                                       : position.event.kind;
    const Value occurrence = position.anchor == LastEvent ? Value::string("last")
                             : position.event.occurrence > 1
                                 ? Value::number(position.event.occurrence)
                                 : Value();
    const Value key = mapOf(
        {{"event", Value::string(event)},
         {"of", textUnlessEmpty(position.event.object)},
         {"occurrence", occurrence},
         {"track",
          textUnlessEmpty(position.eventTrack.empty() ? position.track : position.eventTrack)},
         {"after", position.after > 0s ? Value::number(toSeconds(position.after)) : Value()}});
    return key.members().size() == 1 ? key["event"] : key;
}

/// A phase belongs to one event, so it moves with the position.
Value withPosition(LessonPart part, const Value& tree, const LessonPosition& position)
{
    const auto& phase = position.phase;
    return tree.with(part == LessonPart::Chapter ? "from" : "before", lessonPositionTree(position))
        .with("phase",
              textUnlessEmpty(phase ? schedulingPartNames[static_cast<std::size_t>(*phase)] : ""));
}

/// With its track named, so that it means the same in any item.
LessonPosition withEventTrack(LessonPosition position, const Story& story)
{
    if (const auto resolved = resolvePosition(story, position);
        resolved && resolved->event && story.trackCount() > 1) {
        position.eventTrack = story.track(resolved->eventTrack).trace.track().name;
    }
    return position;
}

std::optional<Position> positionInRun(const Story& story, const LessonPosition& position)
{
    const std::optional<ResolvedPosition> resolved = resolvePosition(story, position);
    return resolved ? std::optional(positionOf(story, *resolved)) : std::nullopt;
}

InheritedDisplayKeys directionOf(const Chapter& kept)
{
    InheritedDisplayKeys direction{*kept.lessonPosition.view,
                                   kept.show.value_or(std::vector<ViewPart>()),
                                   kept.tracks.value_or(std::vector<std::string>())};
    std::erase_if(direction.parts,
                  [&](ViewPart part) { return entryOf(part).view != direction.view; });
    return direction;
}

/// Writes the keys that a chapter needs in order to show `wanted` after one that shows `before`.
Value directed(Value tree, const InheritedDisplayKeys& before, const InheritedDisplayKeys& wanted)
{
    Problems ignored;
    const std::vector<Chapter> pair{
        {.lessonPosition = {.view = before.view}, .tracks = before.tracks, .show = before.parts},
        lessonOfItem(LessonPart::Chapter, tree, ignored).chapters.at(0)};
    const InheritedDisplayKeys present = directionOf(withInheritedDisplayKeys(pair).back());
    if (present.view != wanted.view || present.parts != wanted.parts) {
        std::vector<Value> parts;
        parts.reserve(wanted.parts.size());
        for (const ViewPart part : wanted.parts) {
            parts.push_back(textUnlessEmpty(entryOf(part).name));
        }
        const bool keepsView = before.view == wanted.view;
        const bool keepsParts = keepsView ? before.parts == wanted.parts : parts.empty();
        tree = tree.with("view",
                         textUnlessEmpty(keepsView && !tree["view"].isSet()
                                             ? ""
                                             : viewNames[static_cast<std::size_t>(wanted.view)]))
                   .with("tab", {})
                   .with("show", keepsParts ? Value() : Value::list(parts));
    }
    if (present.tracks != wanted.tracks) {
        std::vector<Value> tracks(wanted.tracks.size());
        std::ranges::transform(wanted.tracks, tracks.begin(), &Value::string);
        tree = tree.with("tracks", before.tracks == wanted.tracks ? Value() : Value::list(tracks));
    }
    return tree;
}

Document withItems(const Document& document, LessonPart part, std::vector<Value> trees)
{
    return withScenarioValue(document, {"lesson", listKeyOf(part)},
                             trees.empty() ? Value() : Value::list(std::move(trees)));
}

/// Gives each chapter its direction. It is an edit of its own, after any change to the length of
/// the list, so that the text of each chapter is compared with that chapter.
Document withDirections(const Document& document,
                        const std::vector<InheritedDisplayKeys>& directions)
{
    std::vector<Value> trees = listedValues(scenarioKeys(document)["lesson"]["chapters"]);
    for (std::size_t index = 0; index < std::min(trees.size(), directions.size()); ++index) {
        trees[index] =
            directed(trees[index], index == 0 ? InheritedDisplayKeys() : directions[index - 1],
                     directions[index]);
    }
    return trees.empty() ? document : withItems(document, LessonPart::Chapter, std::move(trees));
}

template <typename Item>
std::vector<Item> withoutIndex(std::vector<Item> items, std::size_t index)
{
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    return items;
}

template <typename Item>
std::vector<Item> withInserted(std::vector<Item> items, std::size_t index, const Item& item)
{
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(index), item);
    return items;
}

/// The key of an event, counting only events of the same kind and version.
EventKey keyByVersion(const Trace& trace, const Event& event)
{
    const auto set = event.as<CommandRan>() ? std::nullopt : revisionOf(event, trace.lastFrame());
    EventKey key{std::string(eventKindName(event)),
                 set ? trace.lastFrame().revisions[*set].version.label : ""};
    const auto occurrences = std::views::iota(1, static_cast<int>(indexOf(event.id)) + 2);
    key.occurrence = *std::ranges::partition_point(occurrences, [&](int occurrence) {
        return findEvent(trace, {key.kind, key.object, occurrence}).value_or(event.id) < event.id;
    });
    return key;
}

} // namespace

std::vector<LessonPosition> lessonPositionsOfStep(const Story& story, std::size_t step)
{
    const Step& current = story.steps()[step];
    if (!current.subject) {
        return {LessonPosition{step == 0 ? LessonPosition::Anchor::Start
                                         : LessonPosition::Anchor::End}};
    }
    const Trace& trace = story.track(current.position.track).trace;
    const std::string track = story.trackCount() > 1 ? trace.track().name : "";
    std::vector<LessonPosition> positions;
    std::set<std::string_view> kinds;
    const auto offer = [&](const Event& event) {
        if (!kinds.insert(eventKindName(event)).second) {
            return;
        }
        const LessonPosition counted{LessonPosition::Anchor::Event, keyByVersion(trace, event),
                                     track};
        positions.push_back(counted);
        const LessonPosition last{LessonPosition::Anchor::LastEvent, counted.event, track};
        if (counted.event.occurrence > 1 && resolvePosition(story, last)->step == step) {
            positions.push_back(last);
        }
    };
    offer(trace[*current.subject]);
    for (const Event& event : story.eventsOf(step, current.position.track)) {
        offer(event);
    }
    return positions;
}

std::vector<std::string> subjectsAt(const Story& story, const ResolvedPosition& resolved, int track)
{
    using enum PictureObjectQuery::Kind;
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> subjects{"deployment", "image", "bounds", "scheduler", "service"};
    const auto offer = [&](const std::string& written, const PictureObjectQuery& subject) {
        if (!objectsOf(subject, story, resolved, std::span(&track, 1)).empty()) {
            addOnce(subjects, written);
        }
    };
    offer("pod", {.kind = Pod});
    offer("node", {.kind = Node});
    const Frame frame = story.frame(track, positionOf(story, resolved));
    std::vector<std::string> versions;
    for (const Revision& revision : frame.revisions) {
        if (revision.owner == frame.focus && !revision.deleted) {
            addOnce(versions, revision.version.label);
        }
    }
    for (const std::string& version : versions | std::views::take(mostNamed)) {
        offer("replicaSet " + version, {.kind = ReplicaSet, .name = version});
        const std::string pods = "pods " + version;
        offer(pods, {.kind = Pods, .name = version});
        for (int state = 0;
             const char* name : {" pending", " starting", " ready", " terminating", " failing"}) {
            offer(pods + name, {Pods, version, static_cast<PictureObjectQuery::State>(state++)});
        }
    }
    for (std::size_t named = 0; const NodeState& node : frame.nodes) {
        if (named++ < mostNamed) {
            subjects.push_back("node " + node.name());
        }
    }
    return subjects;
}

std::vector<Value> listedValues(const Value& value)
{
    if (value.isList()) {
        return {value.items().begin(), value.items().end()};
    }
    return value.isSet() ? std::vector{value} : std::vector<Value>();
}

Lesson lessonOfItem(LessonPart part, const Value& tree, Problems& problems)
{
    const Value lesson = mapOf({{listKeyOf(part), Value::list({tree})}});
    return readLesson(FieldReader(lesson, "", problems), {});
}

WrittenLesson::WrittenLesson(Document document)
    : m_document(std::move(document)), m_keys(scenarioKeys(m_document))
{
    Problems ignored;
    m_lesson = readLesson(FieldReader(m_keys["lesson"], "", ignored), {});
    m_chapters = withInheritedDisplayKeys(m_lesson.chapters);
    m_directions.resize(m_chapters.size());
    std::ranges::transform(m_chapters, m_directions.begin(), directionOf);
}

std::vector<Value> WrittenLesson::trees(LessonPart part) const
{
    return listedValues(m_keys["lesson"][listKeyOf(part)]);
}

std::size_t WrittenLesson::count(LessonPart part) const
{
    return part == LessonPart::Chapter    ? m_chapters.size()
           : part == LessonPart::Question ? m_lesson.predict.size()
                                          : m_lesson.remember.size();
}

Value WrittenLesson::tree(LessonItem item) const
{
    return item.index < count(item.part) ? trees(item.part).at(item.index) : Value();
}

LessonPosition WrittenLesson::position(LessonItem item) const
{
    return item.part == LessonPart::Chapter    ? m_chapters.at(item.index).lessonPosition
           : item.part == LessonPart::Question ? m_lesson.predict.at(item.index).lessonPosition
                                               : LessonPosition{LessonPosition::Anchor::End};
}

std::vector<LessonItem> WrittenLesson::outline(const Story& story) const
{
    struct Placed {
        LessonItem item;
        Position position;
    };
    std::vector<Placed> placed;
    for (const LessonPart part : {LessonPart::Question, LessonPart::Chapter}) {
        Position at = story.steps().front().position;
        for (std::size_t index = 0; index < count(part); ++index) {
            at = positionInRun(story, position({part, index})).value_or(at);
            // A question about the start is asked on leaving it.
            const bool isFirst =
                part == LessonPart::Question && at == story.steps().front().position;
            placed.push_back({{part, index}, isFirst ? story.nextEvent(at) : at});
        }
    }
    std::ranges::stable_sort(placed, isBefore, &Placed::position);
    std::vector<LessonItem> items(placed.size());
    std::ranges::transform(placed, items.begin(), &Placed::item);
    for (std::size_t index = 0; index < count(LessonPart::Point); ++index) {
        items.push_back({LessonPart::Point, index});
    }
    return items;
}

Document WrittenLesson::withChanged(LessonItem item, const Value& tree) const
{
    Problems problems;
    lessonOfItem(item.part, tree, problems);
    problems.throwIfAnyError();
    std::vector<Value> changed = trees(item.part);
    changed.at(item.index) = tree;
    return withItems(m_document, item.part, std::move(changed));
}

Document WrittenLesson::withDisplayKeys(std::size_t chapter,
                                        const InheritedDisplayKeys& direction) const
{
    std::vector<InheritedDisplayKeys> directions = m_directions;
    directions.at(chapter) = direction;
    return withDirections(m_document, directions);
}

Document WrittenLesson::without(LessonItem item) const
{
    const Document edited =
        withItems(m_document, item.part, withoutIndex(trees(item.part), item.index));
    return item.part == LessonPart::Chapter
               ? withDirections(edited, withoutIndex(m_directions, item.index))
               : edited;
}

/// The index among the other items at which one belongs if it has that position.
std::size_t WrittenLesson::indexFor(const Story& story, LessonItem item,
                                    const LessonPosition& position) const
{
    const std::optional<Position> wanted = positionInRun(story, position);
    std::size_t found = 0;
    for (std::size_t index = 0, others = 0; index < count(item.part); ++index) {
        if (index == item.index) {
            continue;
        }
        ++others;
        const std::optional<Position> its =
            positionInRun(story, this->position({item.part, index}));
        if (!wanted || (its && !isBefore(*wanted, *its))) {
            found = others;
        }
    }
    return found;
}

LessonEdit WrittenLesson::withAdded(const Story& story, LessonPart part, const Value& tree,
                                    const LessonPosition& position,
                                    const InheritedDisplayKeys& direction) const
{
    const bool isPoint = part == LessonPart::Point;
    const std::size_t index =
        isPoint ? count(part) : indexFor(story, {part, count(part)}, position);
    Document edited = withItems(
        m_document, part,
        withInserted(trees(part), index, isPoint ? tree : withPosition(part, tree, position)));
    if (part == LessonPart::Chapter) {
        edited = withDirections(edited, withInserted(m_directions, index, direction));
    }
    return {edited, {part, index}};
}

LessonEdit WrittenLesson::withMoved(LessonItem item, const Value& tree, std::size_t to) const
{
    Document edited = m_document;
    const Value& list = m_keys["lesson"][listKeyOf(item.part)];
    if (const auto moved = withItemLinesMoved(list, item.index, to)) {
        std::ranges::replace(edited.sources, list.place().source, moved);
    }
    edited = withItems(edited, item.part,
                       withInserted(withoutIndex(trees(item.part), item.index), to, tree));
    if (item.part == LessonPart::Chapter) {
        edited = withDirections(edited, withInserted(withoutIndex(m_directions, item.index), to,
                                                     m_directions[item.index]));
    }
    return {edited, {item.part, to}};
}

LessonEdit WrittenLesson::withMovedTo(const Story& story, LessonItem item,
                                      const LessonPosition& position) const
{
    const bool stays = positionInRun(story, position) == positionInRun(story, this->position(item));
    return withMoved(item, withPosition(item.part, tree(item), position),
                     stays ? item.index : indexFor(story, item, position));
}

std::optional<LessonItem> WrittenLesson::neighbour(const Story& story, LessonItem item,
                                                   int direction) const
{
    std::vector<LessonItem> items = outline(story);
    const LessonPart passed = item.part == LessonPart::Point ? item.part : LessonPart::Chapter;
    std::erase_if(items, [&](LessonItem each) { return each.part != passed && each != item; });
    const auto index = std::ranges::find(items, item) - items.begin() + direction;
    // No question comes before the first chapter.
    const int first = item.part == LessonPart::Question && direction < 0 ? 1 : 0;
    return index >= first && index < std::ssize(items)
               ? std::optional(items[static_cast<std::size_t>(index)])
               : std::nullopt;
}

LessonEdit WrittenLesson::withMovedBy(const Story& story, LessonItem item, int direction) const
{
    std::optional<LessonItem> other = neighbour(story, item, direction);
    if (!other) {
        return {m_document, item};
    }
    if (item.part == LessonPart::Question) {
        const std::optional<Position> passed = positionInRun(story, position(*other));
        while (direction > 0 && other && positionInRun(story, position(*other)) == passed) {
            other = neighbour(story, *other, 1);
        }
        return withMovedTo(story, item,
                           other ? withEventTrack(position(*other), story)
                                 : LessonPosition{LessonPosition::Anchor::End});
    }
    const bool sharesMoment =
        positionInRun(story, position(item)) == positionInRun(story, position(*other));
    const std::size_t its = other->index - (other->index > item.index ? 1 : 0);
    return withMoved(
        item,
        sharesMoment ? tree(item)
                     : withPosition(item.part, tree(item), withEventTrack(position(*other), story)),
        its + (direction > 0 ? 1 : 0));
}

} // namespace rollscope::teaching
