#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope {

enum class ViewKind { Pods, Scheduler, Capacity, Traffic, History };

/// As the command line and scenario files spell them, in the order of ViewKind.
inline constexpr std::array<std::string_view, 5> viewNames{"pods", "scheduler", "capacity",
                                                           "traffic", "history"};

std::optional<ViewKind> viewNamed(std::string_view name);

/// Names an event in a way that outlives an edit: "the first podReady of v2".
struct EventKey {
    std::string kind;   ///< `event`
    std::string object; ///< `of`: a Pod, node, Deployment or version label; empty for any
    int occurrence = 1;
    bool operator==(const EventKey&) const = default;
};

struct Chapter {
    std::string title;
    std::optional<EventKey> from; ///< in the first track; nothing for the opening step
    std::optional<ViewKind> view;
};

struct Lesson {
    std::string question;
    std::vector<Chapter> chapters;
};

} // namespace rollscope
