#pragma once

#include "model/explanation/story/resolved_position.h"
#include "model/input/document.h"
#include "model/input/lesson.h"

#include <span>

// Edits to a document's lesson. They keep its comments, and none changes what another chapter
// shows. Each throws InputError if it cannot be written.
namespace rollscope::teaching {

enum class LessonPart { Chapter, Question, Point };

/// A chapter, a question or a point to remember, by its place in the text.
struct LessonItem {
    LessonPart part = LessonPart::Chapter;
    std::size_t index = 0;
    bool operator==(const LessonItem&) const = default;
};

/// An edited document, and where the item that was added or moved now is.
struct LessonEdit {
    Document document;
    LessonItem item;
};

/// The keys that a chapter keeps from the one before. An empty list is the default.
struct InheritedDisplayKeys {
    ViewKind view = ViewKind::Cluster;
    std::vector<ViewPart> parts;
    std::vector<std::string> tracks;
    bool operator==(const InheritedDisplayKeys&) const = default;
};

/// Positions that refer to a step and survive edits, the best first. Pods are identified by
/// version.
std::vector<LessonPosition> lessonPositionsOfStep(const Story& story, std::size_t step);

/// What a chapter can light or label at a position in one track, as a lesson spells it.
std::vector<std::string> subjectsAt(const Story& story, const ResolvedPosition& resolved,
                                    int track);

/// The items of a list, or else the value itself if it is set.
std::vector<Value> listedValues(const Value& value);

/// A lesson as it is written and as it is read, mistakes and all.
class WrittenLesson {
public:
    explicit WrittenLesson(Document document);

    const Lesson& lesson() const { return m_lesson; }
    const Value& scenario() const { return m_keys; }
    /// Absent if there is no such item.
    Value tree(LessonItem item) const;
    /// Of a chapter, with the keys that it keeps, or of a question. For a point, the end.
    LessonPosition position(LessonItem item) const;
    const InheritedDisplayKeys& direction(std::size_t chapter) const
    {
        return m_directions[chapter];
    }
    /// Every item in the order of playing. Those that are not in the run follow the one before.
    std::vector<LessonItem> outline(const Story& story) const;

    /// Also throws InputError if the tree has a mistake.
    Document withChanged(LessonItem item, const Value& tree) const;
    Document withDisplayKeys(std::size_t chapter, const InheritedDisplayKeys& direction) const;
    Document without(LessonItem item) const;
    /// After any others at the same moment. Points ignore `position`, and all but chapters ignore
    /// `direction`.
    LessonEdit withAdded(const Story& story, LessonPart part, const Value& tree,
                         const LessonPosition& position,
                         const InheritedDisplayKeys& direction) const;
    LessonEdit withMovedTo(const Story& story, LessonItem item,
                           const LessonPosition& position) const;
    /// The item that one would pass if it moved earlier (-1) or later (1).
    std::optional<LessonItem> neighbour(const Story& story, LessonItem item, int direction) const;
    /// Moves an item past its neighbour. A chapter takes its neighbour's moment, and a question
    /// is asked one chapter earlier or later.
    LessonEdit withMovedBy(const Story& story, LessonItem item, int direction) const;

private:
    std::vector<Value> trees(LessonPart part) const;
    std::size_t count(LessonPart part) const;
    std::size_t indexFor(const Story& story, LessonItem item, const LessonPosition& position) const;
    LessonEdit withMoved(LessonItem item, const Value& tree, std::size_t to) const;

    Document m_document;
    Value m_keys;
    Lesson m_lesson;
    std::vector<Chapter> m_chapters; ///< with their kept keys
    std::vector<InheritedDisplayKeys> m_directions;
};

/// Parses a tree as a lesson with only that item.
Lesson lessonOfItem(LessonPart part, const Value& tree, Problems& problems);

} // namespace rollscope::teaching
