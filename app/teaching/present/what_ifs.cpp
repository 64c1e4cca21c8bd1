#include "app/teaching/present/what_ifs.h"

#include "app/files/saving/file_keeper.h"
#include "app/stage/playback/playback.h"

#include <utility>

namespace rollscope::app {

WhatIfs::WhatIfs(OpenDocument& document, FileKeeper& files, Playback& playback)
    : m_document(document), m_files(files), m_playback(playback)
{
    const auto moveStart = [this] {
        if (m_start) {
            startFromHere();
        }
    };
    connect(&document, &OpenDocument::opened, this, moveStart);
    connect(&files, &FileKeeper::written, this, moveStart);
    connect(&document, &OpenDocument::edited, this, &WhatIfs::noteEdit);
    connect(&document, &OpenDocument::revised, this, [this] {
        if (m_start && !areAny()) {
            const std::optional<std::size_t> step = std::exchange(m_departure, std::nullopt);
            if (std::exchange(m_isReturning, false) && step) {
                m_playback.goToStep(*step);
            }
        }
    });
}

bool WhatIfs::areAny() const
{
    return m_start && !saysTheSame(*m_start, m_document.document());
}

void WhatIfs::begin()
{
    m_files.setPresenting(true);
    startFromHere();
}

void WhatIfs::noteEdit()
{
    if (areAny() && !m_departure) {
        m_departure = m_playback.step();
    }
    m_isReturning = false;
    emit changed();
}

void WhatIfs::reset()
{
    takeBack();
    m_isReturning = true;
}

void WhatIfs::takeBack()
{
    m_document.apply(*m_start, {"Reset"});
}

WhatIfs::Ending WhatIfs::end()
{
    const Ending ending = m_files.hasWorkSetAside() ? Ending::WorkReopened
                          : areAny()                ? Ending::TakenBack
                                                    : Ending::AsItWas;
    takeBack();
    m_start.reset();
    m_files.setPresenting(false);
    return ending;
}

void WhatIfs::startFromHere()
{
    m_start = m_document.document();
    m_departure.reset();
    // A knob's moves merge into one edit, but never across this mark.
    m_document.undoStack().setClean();
    emit changed();
}

} // namespace rollscope::app
