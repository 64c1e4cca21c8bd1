#include "views/cluster/free_space.h"

#include "views/common/boxes.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rollscope::views {
namespace {

/// Small boxes along a path, which together cover it.
std::vector<QRectF> boxesAlong(const QPolygonF& path, double margin)
{
    std::vector<QRectF> boxes;
    for (qsizetype index = 1; index < path.size(); ++index) {
        const QLineF line(path[index - 1], path[index]);
        const int pieces =
            1 + static_cast<int>(std::min(std::abs(line.dx()), std::abs(line.dy())) / 6);
        for (int piece = 0; piece < pieces; ++piece) {
            const QRectF box(line.pointAt(1.0 * piece / pieces),
                             line.pointAt((piece + 1.0) / pieces));
            boxes.push_back(box.normalized().adjusted(-margin, -margin, margin, margin));
        }
    }
    return boxes;
}

/// Positions from `low` to `high`, the nearest to `preferred` first.
std::vector<double> positionsAround(double preferred, double low, double high)
{
    constexpr double pitch = 8;
    const double first = low < high ? std::clamp(preferred, low, high) : (low + high) / 2;
    std::vector<double> positions{first};
    for (int step = 1; first - step * pitch >= low || first + step * pitch <= high; ++step) {
        for (const double position : {first + step * pitch, first - step * pitch}) {
            if (position >= low && position <= high) {
                positions.push_back(position);
            }
        }
    }
    return positions;
}

std::vector<QRectF> placesAround(const QSizeF& size, const QRectF& subject, double distance)
{
    std::vector<QRectF> places;
    const QRectF middle = centred(subject, size.width(), size.height());
    const double up = (subject.height() + size.height()) / 2 + distance;
    const double across = (subject.width() + size.width()) / 2 + distance;
    const double reach = std::max(size.width(), subject.width()) / 2;
    for (const double shift : {0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0, 1.5, -1.5}) {
        places.push_back(middle.translated(shift * reach, -up));
        places.push_back(middle.translated(shift * reach, up));
    }
    for (const double shift : {0.0, -8.0, 8.0, -20.0, 20.0}) {
        places.push_back(middle.translated(across, shift));
        places.push_back(middle.translated(-across, shift));
    }
    return places;
}

double gapBetween(const QRectF& one, const QRectF& other)
{
    return std::hypot(std::max({one.left() - other.right(), other.left() - one.right(), 0.0}),
                      std::max({one.top() - other.bottom(), other.top() - one.bottom(), 0.0}));
}

} // namespace

void FreeSpace::addLine(const QPolygonF& path)
{
    const std::vector<QRectF> boxes = boxesAlong(path, 3);
    m_lines.insert(m_lines.end(), boxes.begin(), boxes.end());
}

bool FreeSpace::isClear(const QPolygonF& path, const QRectF& passable) const
{
    for (const QRectF& box : boxesAlong(path, 2)) {
        if (std::ranges::any_of(m_blocked, [&](const QRectF& blocked) {
                return blocked.intersects(box) && !blocked.contains(passable.center());
            })) {
            return false;
        }
    }
    return true;
}

std::optional<QPolygonF> FreeSpace::route(const QRectF& from, const QRectF& to,
                                          const QRectF& gap) const
{
    const double top = std::max(gap.top(), from.bottom());
    const double bottom = std::min(gap.bottom(), to.top());

    QPolygonF end;
    const double margin = std::min(12.0, to.width() / 2);
    for (const double x :
         positionsAround(to.center().x(), to.left() + margin, to.right() - margin)) {
        if (const QPolygonF tried{{QPointF(x, bottom), QPointF(x, to.top())}};
            end.isEmpty() && isClear(tried, to)) {
            end = tried;
        }
    }
    for (const double side : {1.0, -1.0}) {
        const double edge = to.center().x() + side * to.width() / 2;
        for (const double away : {22.0, 34.0, 50.0, 70.0}) {
            const QPolygonF tried{{QPointF(edge + side * away, bottom),
                                   QPointF(edge + side * away, to.center().y()),
                                   QPointF(edge, to.center().y())}};
            if (end.isEmpty() && m_area.contains(tried.boundingRect()) && isClear(tried, to)) {
                end = tried;
            }
        }
    }
    if (end.isEmpty()) {
        return std::nullopt;
    }
    const double reach = std::min(from.width() * 0.2, 40.0);
    const double endX = end.first().x();
    const bool isBelow = endX > from.left() + 12 && endX < from.right() - 12;
    const double preferred =
        isBelow ? endX : std::clamp(endX, from.center().x() - reach, from.center().x() + reach);

    // The curve ends early if the arrowhead has no straight stretch after it.
    const double curveEnd = std::max(std::min(bottom, end.last().y() - 12), top);
    for (const double start : positionsAround(preferred, from.left() + 9, from.right() - 9)) {
        const QPolygonF down{{QPointF(start, from.bottom()), QPointF(start, top)}};
        const QPolygonF curve =
            verticalCurve({start, top}, std::lerp(top, curveEnd, 0.8),
                          std::lerp(top, curveEnd, 0.2), {end.first().x(), curveEnd});
        if (isClear(down, from) && isClear(curve, to)) {
            return down.mid(0, 1) + curve + end.mid(1);
        }
    }
    return std::nullopt;
}

std::optional<QPolygonF> FreeSpace::leaderTo(const QRectF& subject, const QRectF& label) const
{
    const double margin = std::min(10.0, subject.width() / 2);
    const bool isBeside = label.bottom() > subject.top() && label.top() < subject.bottom();
    std::vector<QPolygonF> leaders;
    if (isBeside) {
        const double y = std::clamp(label.center().y(), subject.top() + subject.height() * 0.2,
                                    subject.bottom() - subject.height() * 0.2);
        const bool isRight = label.center().x() > subject.center().x();
        leaders.push_back({{QPointF(isRight ? label.left() : label.right(), label.center().y()),
                            QPointF(isRight ? subject.right() : subject.left(), y)}});
    } else {
        const bool isAbove = label.center().y() < subject.center().y();
        const double preferred =
            subject.width() > label.width() ? label.center().x() : subject.center().x();
        const double low = std::max(subject.left() + margin, label.left() - 40);
        const double high = std::min(subject.right() - margin, label.right() + 40);
        for (const double x :
             low <= high ? positionsAround(preferred, low, high) : std::vector<double>()) {
            leaders.push_back({{QPointF(std::clamp(x, label.left() + 14,
                                                   std::max(label.right() - 14, label.left() + 14)),
                                        isAbove ? label.bottom() : label.top()),
                                QPointF(x, isAbove ? subject.top() : subject.bottom())}});
        }
    }
    const auto clear = std::ranges::find_if(
        leaders, [&](const QPolygonF& path) { return isClear(path, subject); });
    return clear == leaders.end() ? std::nullopt : std::optional(*clear);
}

double FreeSpace::coveredArea(const QRectF& rect) const
{
    double area = 0;
    for (const QRectF& blocked : m_blocked) {
        if (blocked.intersects(rect)) {
            const QRectF common = blocked & rect;
            area += common.width() * common.height();
        }
    }
    return area;
}

double FreeSpace::overlapPenalty(const QRectF& rect) const
{
    const auto edges = std::ranges::count_if(
        m_cards, [&](const QRectF& card) { return card.intersects(rect) && !card.contains(rect); });
    const bool coversLine =
        std::ranges::any_of(m_lines, [&](const QRectF& line) { return line.intersects(rect); });
    return 30.0 * static_cast<double>(edges) + (coversLine ? 55 : 0);
}

CalloutPlace FreeSpace::place(const QSizeF& size, const QRectF& subject, bool hasLeader) const
{
    constexpr double noLeaderCost = 400;
    constexpr double coveringCost = 1000;
    constexpr double otherCardCost = 70;
    constexpr double ownLineDiscount = 25;
    const double nearest = hasLeader ? 22 : 8;
    CalloutPlace best{centred(subject, size.width(), size.height()), {}, true};
    double lowestCost = std::numeric_limits<double>::max();
    // The label of an arrow may lie on the arrow, which is better than on an unrelated card.
    if (!hasLeader && coveredArea(inset(best.rect, -2)) == 0) {
        best.coversSomething = false;
        lowestCost = overlapPenalty(inset(best.rect, -1)) - ownLineDiscount;
    }
    const auto isInOtherCard = [&](const QRectF& rect) {
        return !hasLeader && std::ranges::any_of(m_cards, [&](const QRectF& card) {
            return card.contains(rect.center()) && !card.intersects(subject);
        });
    };
    for (const double further : {0, -6, 10, 22, 36, 52, 70, 90, 115, 140, 170, 210}) {
        for (QRectF rect : placesAround(size, subject, nearest + further)) {
            rect.moveLeft(
                std::max(std::min(rect.left(), m_area.right() - size.width()), m_area.left()));
            rect.moveTop(
                std::max(std::min(rect.top(), m_area.bottom() - size.height()), m_area.top()));
            const double gap = gapBetween(rect, subject);
            double cost =
                std::abs(gap - nearest) + QLineF(rect.center(), subject.center()).length() * 0.1;
            if (cost >= lowestCost || gap < nearest - 7) {
                continue;
            }
            const double covered = coveredArea(inset(rect, -2));
            cost += overlapPenalty(inset(rect, -1)) + (covered > 0 ? coveringCost + covered : 0) +
                    (isInOtherCard(rect) ? otherCardCost : 0);
            if (cost >= lowestCost) {
                continue;
            }
            const std::optional<QPolygonF> leader =
                hasLeader ? leaderTo(subject, rect) : QPolygonF();
            cost += leader ? 0 : noLeaderCost;
            if (cost < lowestCost) {
                lowestCost = cost;
                best = {rect, leader.value_or(QPolygonF()), covered > 0};
            }
        }
    }
    return best;
}

std::optional<QRectF> FreeSpace::placeInside(const QSizeF& size, const QRectF& card) const
{
    const QRectF centres = inset(card, size.width() / 2 + 6, size.height() / 2 + 5);
    if (centres.isEmpty()) {
        return std::nullopt;
    }
    for (const double y : positionsAround(card.center().y(), centres.top(), centres.bottom())) {
        const QRectF rect =
            centred({QPointF(card.center().x(), y), QSizeF(0, 0)}, size.width(), size.height());
        if (coveredArea(inset(rect, -4)) == 0 && overlapPenalty(inset(rect, -2)) == 0) {
            return rect;
        }
    }
    return std::nullopt;
}

QPolygonF verticalCurve(const QPointF& from, double fromControlY, double toControlY,
                        const QPointF& to)
{
    constexpr int pieces = 28;
    QPolygonF points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double t = 1.0 * piece / pieces;
        const double u = 1 - t;
        points.append(from * (u * u * u) + QPointF(from.x(), fromControlY) * (3 * u * u * t) +
                      QPointF(to.x(), toControlY) * (3 * u * t * t) + to * (t * t * t));
    }
    return points;
}

QPolygonF pathUpTo(const QPolygonF& path, double share)
{
    if (share >= 1 || path.size() < 2) {
        return path;
    }
    double left = 0;
    for (qsizetype index = 1; index < path.size(); ++index) {
        left += QLineF(path[index - 1], path[index]).length() * std::max(share, 0.0);
    }
    QPolygonF part{{path.first()}};
    for (qsizetype index = 1; index < path.size() && left > 0; ++index) {
        const QLineF line(path[index - 1], path[index]);
        part.append(line.length() <= left ? line.p2() : line.pointAt(left / line.length()));
        left -= line.length();
    }
    return part;
}

} // namespace rollscope::views
