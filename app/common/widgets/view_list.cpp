#include "app/common/widgets/view_list.h"

#include "model/explanation/wording/words.h"
#include "views/capacity/capacity_view.h"
#include "views/cluster/cluster_view.h"
#include "views/common/text.h"
#include "views/history/history_view.h"
#include "views/pods/pods_view.h"
#include "views/scheduler/scheduler_view.h"
#include "views/traffic/traffic_view.h"

#include <algorithm>
#include <array>

namespace rollscope::app {
namespace {

template <typename Kind>
View* makeView()
{
    return new Kind;
}

constexpr std::array viewEntries{
    ViewEntry{ViewKind::Cluster, makeView<ClusterView>, ActionId::ClusterView},
    ViewEntry{ViewKind::Pods, makeView<PodsView>, ActionId::PodsView},
    ViewEntry{ViewKind::Scheduler, makeView<SchedulerView>, ActionId::SchedulerView},
    ViewEntry{ViewKind::Capacity, makeView<CapacityView>, ActionId::CapacityView},
    ViewEntry{ViewKind::Traffic, makeView<TrafficView>, ActionId::TrafficView},
    ViewEntry{ViewKind::History, makeView<HistoryView>, ActionId::HistoryView},
};
static_assert(viewEntries.size() == viewNames.size());

} // namespace

QString ViewEntry::name() const
{
    return qt(viewNames[static_cast<std::size_t>(kind)]);
}

QString ViewEntry::title() const
{
    return qt(sentenceCase(name().toStdString()));
}

QString ViewEntry::key() const
{
    return kind == ViewKind::Cluster ? "C" : QString::number(static_cast<int>(kind) + 1);
}

std::span<const ViewEntry> viewList()
{
    return viewEntries;
}

const ViewEntry& viewEntry(ViewKind kind)
{
    return *std::ranges::find(viewEntries, kind, &ViewEntry::kind);
}

} // namespace rollscope::app
