#include "views/common/theme.h"

#include <array>
#include <cmath>
#include <map>
#include <tuple>

namespace rollscope::views {

namespace {

// Each has 4.5:1 contrast as text on `soft`, and as a fill behind `onAccent` text. They alternate
// between dark and light, so that consecutive versions also differ in greyscale.
constexpr std::array<QRgb, 8> lightHues{0x2966D4, 0x05574B, 0x8F46C6, 0x6E4100,
                                        0x0A7096, 0x3D530A, 0xA8349A, 0x343A63};
constexpr std::array<QRgb, 8> darkHues{0x6C9CFF, 0x74EBD3, 0xC792F5, 0xF9DCA0,
                                       0x3FB2DE, 0xD3EDA0, 0xE27FD3, 0xE2E6FA};

/// Cached, because copies of a QFont share the result of the font lookup.
QFont fontOf(QFont::StyleHint hint, double size, QFont::Weight weight)
{
    thread_local std::map<std::tuple<QFont::StyleHint, int, QFont::Weight>, QFont> made;
    const int pixels = std::max(1, static_cast<int>(std::lround(size)));
    const auto [entry, isNew] = made.try_emplace({hint, pixels, weight});
    QFont& font = entry->second;
    if (isNew) {
        font = QFont(hint == QFont::Monospace ? QStringList{"JetBrains Mono", "monospace"}
                                              : QStringList{"Inter", "sans-serif"});
        font.setStyleHint(hint);
        font.setPixelSize(pixels);
        font.setWeight(weight);
        // Without hinting, text has the measured width at every scale.
        font.setHintingPreference(QFont::PreferNoHinting);
        if (hint == QFont::Monospace) {
            font.setStyleStrategy(QFont::PreferNoShaping); // "!=" must not become one sign
        }
    }
    return font;
}

} // namespace

const Theme& Theme::light()
{
    static const Theme theme{.isDark = false,
                             .background = QColor(0xF3F5F8),
                             .card = QColor(0xFFFFFF),
                             .soft = QColor(0xEEF1F6),
                             .line = QColor(0xDDE2EA),
                             .ink = QColor(0x17202E),
                             .dim = QColor(0x5B6779),
                             .accent = QColor(0x2457D6),
                             .onAccent = QColor(0xFFFFFF),
                             .harm = QColor(0xC62F3E),
                             .good = QColor(0x13753F)};
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{.isDark = true,
                             .background = QColor(0x0F141C),
                             .card = QColor(0x181F2B),
                             .soft = QColor(0x212A39),
                             .line = QColor(0x2B3546),
                             .ink = QColor(0xE8EDF5),
                             .dim = QColor(0x97A3B6),
                             .accent = QColor(0x7AA2FF),
                             .onAccent = QColor(0x0F141C),
                             .harm = QColor(0xFF7B88),
                             .good = QColor(0x5AD68F)};
    return theme;
}

const Theme& Theme::of(const QPalette& palette)
{
    return palette.window().color().lightness() < 128 ? dark() : light();
}

QColor Theme::hue(int index) const
{
    if (index < 0) {
        return dim;
    }
    const auto& hues = isDark ? darkHues : lightHues;
    return {hues[static_cast<std::size_t>(index) % hues.size()]};
}

QColor Theme::tint(const QColor& colour, double strength) const
{
    const auto mix = [strength](int base, int full) {
        return static_cast<int>(std::lround(std::lerp(base, full, strength)));
    };
    return {mix(card.red(), colour.red()), mix(card.green(), colour.green()),
            mix(card.blue(), colour.blue())};
}

QPalette Theme::palette() const
{
    QPalette palette(card, background);
    const auto set = [&palette](std::initializer_list<QPalette::ColorRole> roles,
                                const QColor& colour) {
        for (const QPalette::ColorRole role : roles) {
            palette.setColor(role, colour);
        }
    };
    set({QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light}, card);
    set({QPalette::AlternateBase, QPalette::Midlight}, soft);
    set({QPalette::Mid, QPalette::Dark, QPalette::Shadow}, line);
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}, ink);
    set({QPalette::Highlight, QPalette::Link, QPalette::LinkVisited}, accent);
    set({QPalette::HighlightedText}, onAccent);
    set({QPalette::PlaceholderText}, dim);
    set({QPalette::BrightText}, harm);

    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(QPalette::Disabled, role, tint(dim, 0.6));
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, soft);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, line);
    return palette;
}

QFont textFont(double size, QFont::Weight weight)
{
    return fontOf(QFont::SansSerif, size, weight);
}

QFont monoFont(double size, QFont::Weight weight)
{
    return fontOf(QFont::Monospace, size, weight);
}

} // namespace rollscope::views
