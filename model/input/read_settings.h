#pragma once

#include "model/base/layers.h"
#include "model/base/yaml/field_reader.h"
#include "model/input/scenario.h"

#include <array>
#include <string_view>

namespace rollscope::input {

/// The values of an image's `fault` key, in the order of ImageFault.
inline constexpr auto imageFaultNames =
    std::to_array<std::string_view>({"none", "neverReady", "imagePull", "crash", "oom", "errors"});

/// The value in `gates` of a gate that passes once the gateway has registered the Pod.
inline constexpr std::string_view registeredGate = "registered";

inline constexpr double mostRequestsPerSecond = 1'000'000;

/// Reads free text. An unquoted number is accepted as text.
std::optional<std::string> readText(const FieldReader& field);

std::map<std::string, ImageBehaviour, std::less<>> readImages(const FieldReader& images);
std::map<std::string, GateBehaviour, std::less<>> readGates(const FieldReader& gates);
std::optional<TrafficSettings> readTraffic(const FieldReader& traffic);
std::optional<GuardSettings> readGuards(const FieldReader& guards);

std::vector<LoadStep> readLoad(const FieldReader& load);

} // namespace rollscope::input
