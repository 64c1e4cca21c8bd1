#pragma once

#include "model/base/layers.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

/// Millicores of cpu; whole units (bytes, GPUs, Pods) of anything else.
using Amount = std::int64_t;

inline constexpr std::string_view cpuResource = "cpu";
inline constexpr std::string_view memoryResource = "memory";
inline constexpr std::string_view podsResource = "pods";
inline constexpr std::string_view gpuResource = "nvidia.com/gpu";
inline constexpr std::string_view migPrefix = "nvidia.com/mig-";

/// Whether the resource is an extended one, such as "nvidia.com/gpu" or "nvidia.com/mig-1g.10gb".
bool isExtendedResource(std::string_view resource);

struct QuantityScale {
    int powerOfTen = 0;
    int powerOf1024 = 0;
};

/// The factor that "m", "Gi" or "e3" stands for; nothing if it is no suffix of a quantity.
std::optional<QuantityScale> scaleOfSuffix(std::string_view suffix);

/// Reads a Kubernetes quantity ("500m", "1.5Gi", "1e3"), rounding up.
/// Nothing if it is malformed, negative, or so large that a cluster's sum could overflow.
std::optional<Amount> parseQuantity(std::string_view resource, std::string_view text);

/// The canonical quantity: "500m", "2", "512Mi".
std::string quantityText(std::string_view resource, Amount amount);

/// "GPU" for nvidia.com/gpu, "1g.10gb slice" for a MIG profile, "CPU", "memory".
std::string resourceNoun(std::string_view resource);

/// Converts millicores to cores. Other resources are unchanged.
double inWholeUnits(std::string_view resource, Amount amount);

/// Amounts by resource, in order of name. An amount set to 0 is not the same as one left unset.
class Resources {
public:
    struct Entry {
        std::string name;
        Amount amount = 0;
        bool operator==(const Entry&) const = default;
    };

    Amount of(std::string_view resource) const;
    bool has(std::string_view resource) const;
    void set(std::string_view resource, Amount amount);

    Resources& operator+=(const Resources& other);
    Resources& operator-=(const Resources& other);
    /// Takes the larger amount of each resource.
    void raiseTo(const Resources& other);

    bool empty() const { return m_entries.empty(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    bool operator==(const Resources&) const = default;

private:
    std::vector<Entry> m_entries;
};

} // namespace rollscope::kubernetes
