#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

#include <optional>
#include <string>
#include <string_view>

namespace rollscope::kubernetes {

// Validation that several kinds share. Errors use the API server's wording, so that an invalid file
// and an invalid kubectl command give the same message.

/// Reports `Invalid value: "x": rule`.
void reportInvalid(const FieldReader& field, std::string_view rule);
void reportDuplicate(const FieldReader& field);
/// Returns whether the field is set and not empty. Reports `Required value` otherwise.
bool expectValue(const FieldReader& field, std::string_view detail = {});

enum class NameRule { DnsLabel, DnsSubdomain, ServiceName, PortName, LabelKey, LabelValue };

/// The API server's message if the name is invalid, or nullopt if it is valid.
std::optional<std::string> nameError(std::string_view text, NameRule rule);
/// Reads and validates a name. Returns an empty string if the field is unset.
std::string readName(const FieldReader& field, NameRule rule);
/// Like readName, but reports `Required value` if the field is unset.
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
/// Like readCountOrPercent, but also rejects more than 100%.
std::optional<CountOrPercent> readCountOrPercentUpTo100(const FieldReader& field);

/// Converts seconds, clamped to between 0 and ten years so that time arithmetic cannot overflow.
Duration clampedSeconds(double seconds);
/// A 64-bit number of seconds that may not be negative.
std::optional<Duration> readWholeSeconds(const FieldReader& field);

std::optional<Amount> readQuantity(const FieldReader& field, std::string_view resource);
Resources readQuantities(const FieldReader& field);

} // namespace rollscope::kubernetes
