#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/deployment.h"

#include <optional>
#include <string>
#include <string_view>

namespace rollscope::kubernetes {

// The rules that several kinds share. Errors are worded as the API server words them, so that a
// refused file and a refused kubectl command read the same.

/// Reports `Invalid value: "x": rule`.
void reportInvalid(const FieldReader& field, std::string_view rule);
void reportDuplicate(const FieldReader& field);
/// Whether the field is set and not empty; `Required value` if not.
bool expectValue(const FieldReader& field, std::string_view detail = {});

enum class NameRule { DnsLabel, DnsSubdomain, ServiceName, PortName, LabelKey, LabelValue };

/// The rule that a text breaks, if it does.
std::optional<std::string> brokenNameRule(std::string_view text, NameRule rule);
/// Empty if unset.
std::string readName(const FieldReader& field, NameRule rule);
/// Likewise, after `Required value` if unset.
std::string readRequiredName(const FieldReader& field, NameRule rule);

Labels readLabels(const FieldReader& field);
Labels readAnnotations(const FieldReader& field);

/// The position of the field's text among `supported`; nothing if it is unset or empty.
std::optional<std::size_t> readSupported(const FieldReader& field,
                                         std::initializer_list<std::string_view> supported);

/// A 32-bit number that may not be negative.
std::optional<int> readCount(const FieldReader& field);
std::optional<int> readPortNumber(const FieldReader& field);
std::optional<CountOrPercent> readCountOrPercent(const FieldReader& field);
/// Also refuses more than 100%.
std::optional<CountOrPercent> readShare(const FieldReader& field);

/// At most ten years: far past any run, and safe to add to the clock.
Duration clampedSeconds(double seconds);
/// A 64-bit number of seconds that may not be negative.
std::optional<Duration> readWholeSeconds(const FieldReader& field);

std::optional<Amount> readQuantity(const FieldReader& field, std::string_view resource);
Resources readQuantities(const FieldReader& field);

} // namespace rollscope::kubernetes
