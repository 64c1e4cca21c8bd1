#pragma once

#include <QPolygonF>
#include <QRectF>

#include <optional>
#include <vector>

namespace rollscope::views {

/// Where a label goes, and the line from it to its subject.
struct CalloutPlace {
    QRectF rect;
    QPolygonF leader;
    bool coversSomething = false;
};

/// Finds room for arrows and labels among what a track's picture already has.
class FreeSpace {
public:
    explicit FreeSpace(const QRectF& area) : m_area(area) {}

    /// Text, a Pod or a label: nothing may cover or cross it.
    void block(const QRectF& rect) { m_blocked.push_back(rect); }
    /// A label is better inside or outside a card than on its edge.
    void addCard(const QRectF& rect) { m_cards.push_back(rect); }
    /// A label is better beside a line than on it.
    void addLine(const QPolygonF& path);

    /// A path down from `from` that curves inside `gap`, and enters `to` from above or from a side.
    /// Nothing if each such path would cross something.
    std::optional<QPolygonF> route(const QRectF& from, const QRectF& to, const QRectF& gap) const;

    /// The best place near a subject. With `hasLeader`, it leaves room for a line between them.
    CalloutPlace place(const QSizeF& size, const QRectF& subject, bool hasLeader) const;

    /// A free place inside a card, near its middle, if there is one.
    std::optional<QRectF> placeInside(const QSizeF& size, const QRectF& card) const;

private:
    /// Whether a path crosses nothing, apart from what lies inside `subject` if that is passable.
    bool isClear(const QPolygonF& path, const QRectF& passable = {}) const;
    std::optional<QPolygonF> leaderTo(const QRectF& subject, const QRectF& label) const;
    double coveredArea(const QRectF& rect) const;
    double overlapPenalty(const QRectF& rect) const;

    QRectF m_area;
    std::vector<QRectF> m_blocked;
    std::vector<QRectF> m_cards;
    std::vector<QRectF> m_lines;
};

/// A curve that leaves `from` and reaches `to` vertically, with its control points at these
/// heights.
QPolygonF verticalCurve(const QPointF& from, double fromControlY, double toControlY,
                        const QPointF& to);

/// The part of a path up to a share of its length.
QPolygonF pathUpTo(const QPolygonF& path, double share);

} // namespace rollscope::views
