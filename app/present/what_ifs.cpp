#include "app/present/what_ifs.h"

#include "app/files/file_keeper.h"

namespace rollscope {

WhatIfs::WhatIfs(OpenDocument& document, FileKeeper& files) : m_document(document), m_files(files)
{
    const auto moveStart = [this] {
        if (m_start) {
            startFromHere();
        }
    };
    connect(&document, &OpenDocument::opened, this, moveStart);
    connect(&files, &FileKeeper::written, this, moveStart);
    connect(&document, &OpenDocument::edited, this, &WhatIfs::changed);
}

bool WhatIfs::areAny() const
{
    return m_start && !saysTheSame(*m_start, m_document.document());
}

void WhatIfs::begin()
{
    m_files.setQuiet(true);
    startFromHere();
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
    m_files.setQuiet(false);
    return ending;
}

void WhatIfs::startFromHere()
{
    m_start = m_document.document();
    // A knob's moves merge into one edit, but never across this mark.
    m_document.undoStack().setClean();
    emit changed();
}

} // namespace rollscope
