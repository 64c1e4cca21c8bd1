#pragma once

#include "views/common/painted_view.h"
#include "views/common/pod_look.h"
#include "views/common/shapes.h"

#include <QPolygonF>

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

// The Cluster view at rest is a list of shapes with their final text and colours. Each has a key
// that is the same at every position, so that any two pictures can be blended.
namespace rollscope::views {

/// In the order of painting.
enum class ClusterItem {
    Divider,
    Workload,
    Image,
    Autoscaler,
    Gauge,
    GaugeCell,
    GaugeBound,
    Revision,
    Scheduler,
    Phase,
    AbsentNode,
    Node,
    Place,
    Disk,
    Partition,
    Bar,
    BarUsed,
    BarRequest,
    PodCount,
    GonePod,
    Service,
    Pod,
    Callout,
};

struct ItemKey {
    ClusterItem item = ClusterItem::Divider;
    int track = 0;
    int id = 0; ///< of the workload, revision or Pod; for a card of nodes, of the first
    int index = 0;
    auto operator<=>(const ItemKey&) const = default;
};

template <typename Id>
ItemKey itemKey(ClusterItem item, int track, Id id, int index = 0)
{
    return {item, track, static_cast<int>(id), index};
}

/// One line of text, which fits its box exactly.
struct PlacedText {
    QRectF box;
    QString text;
    QFont font;
    QColor colour;
    std::optional<Icon> icon;  ///< before the text
    bool isAdjustable = false; ///< it can be dragged, and so is underlined with dots
    bool operator==(const PlacedText&) const = default;
};

/// A rounded rectangle with the text on it.
struct PictureBox {
    ItemKey key;
    std::optional<ItemKey> parent; ///< it is dimmed only if this is
    QRectF rect;
    double radius = 12;
    QColor fill = Qt::transparent;
    QColor outline = Qt::transparent;
    double outlineWidth = 1;
    bool isDashed = false;
    std::optional<PodStyle> style; ///< if set, it is filled like such a Pod
    bool isHarm = false;           ///< never dimmed, and keeps its red outline when lit
    bool hasMenu = false;          ///< it has a small arrow at its right end
    std::vector<PlacedText> texts;
};

/// A line under a Pod's status: its priority, or one of its containers.
struct PodDetailLine {
    QStringList wordings;
    bool isActive = true; ///< otherwise it is drawn as an empty outline
};

inline constexpr double podDetailLineHeight = 28;

struct PicturePod {
    ItemKey key;
    QRectF rect;
    QRectF origin; ///< where it appears from
    QRectF queued; ///< where it waits for a node
    bool isBound = false;
    bool isOther = false; ///< it belongs to no workload that is drawn
    PodStyle style;
    QStringList titles; ///< each of these lists has the longest wording first
    QStringList status;
    QString name;                       ///< empty unless names are shown
    std::vector<PodDetailLine> details; ///< drawn if all of them fit
    double progress = 0;
    double ringOffset = 0; ///< the room that it has for a ring
    bool isLit = false;
    std::optional<QColor> dimmedHue;
};

/// A wire, an arrow, or the line from a workload to a revision.
struct PictureLine {
    enum class End { Plain, Request, Cross, Arrow };

    ItemKey key;
    QPolygonF path;
    QColor colour;
    double width = 2;
    End end = End::Plain;
    bool isDashed = false;
};

/// A number of a workload that can be changed in the picture.
enum class WorkloadSetting { Replicas, MinAvailable, MaxPods, Partition };

/// Where a setting is dragged.
struct SettingHandle {
    int track = 0;
    WorkloadId workload{};
    WorkloadSetting setting = WorkloadSetting::Replicas;
    Bounds bounds;
    QRectF rect;
    double unit = 28;       ///< the distance that changes it by one
    bool isOnGauge = false; ///< the handle moves with its value
    int partition = 0;
    /// Set in a second handle for the mouse, which is pressed here and still moves `rect`.
    std::optional<QRectF> label;
};

struct ImageButton {
    int track = 0;
    WorkloadId workload{};
    QRectF rect;
    QString image;
};

/// A card that stands for several nodes.
struct NodePool {
    Selection first; ///< what a click on the card gives
    std::vector<NodeId> nodes;
};

/// Once it is complete, each list of shapes is sorted by key.
struct ClusterPicture {
    std::vector<PictureLine> wires; ///< under the Pods
    std::vector<PictureBox> boxes;
    std::vector<PicturePod> pods;
    std::vector<PictureLine> arrows; ///< over the Pods
    std::vector<PictureBox> callouts;

    std::vector<HitArea> targets;
    std::vector<SettingHandle> handles;
    std::vector<ImageButton> imageButtons;
    std::vector<NodePool> pools;

    // Each gives null if there is none.
    const PictureBox* findBox(const ItemKey& key) const;
    const PicturePod* findPod(const ItemKey& key) const;
};

/// The smallest text in the view, which can be read from the back of a room.
inline constexpr double clusterTextSize = 16;

/// Text to be fitted into a row.
struct Phrase {
    QStringList wordings; ///< longest first
    QFont font;
    QColor colour;
    std::optional<Icon> icon;
    bool mayElide = false; ///< if no wording fits, the last is cut, rather than left out
};

/// The room that an icon takes before a text.
double iconAdvance(const QFont& font);
double widthOf(const Phrase& phrase, const QString& wording);

/// Adds the longest wording that fits to the left, the right or the middle of a row, and removes
/// its room from the row. If none fits, it adds only the icon, or nothing. Returns its box.
QRectF addPhrase(PictureBox& box, QRectF& row, const Phrase& phrase,
                 Qt::Alignment side = Qt::AlignLeft);

/// "1,250"
QString formatCount(std::int64_t number);

/// A pale fill of a hue. It is brighter than Theme::tint, which turns a dark hue grey.
QColor paleFill(const Theme& theme, const QColor& hue, double strength);

/// `share` 0 gives `from`, and 1 gives `to`. A transparent colour takes the other's hue.
QColor blendColours(const QColor& from, const QColor& to, double share);

} // namespace rollscope::views
