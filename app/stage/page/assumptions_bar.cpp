#include "app/stage/page/assumptions_bar.h"

#include "app/common/document/sources.h"
#include "app/common/widgets/look.h"
#include "app/stage/playback/view_stack.h"
#include "model/base/time.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/run_notes.h"
#include "views/common/text.h"

#include <QRegularExpressionValidator>

#include <algorithm>
#include <ranges>
#include <utility>

namespace rollscope::app {
namespace {

std::optional<Duration> typedSeconds(const QLineEdit& field)
{
    if (field.text().isEmpty()) {
        return std::nullopt;
    }
    const double seconds = field.text().replace(',', '.').toDouble();
    return fromSeconds(seconds);
}

QString secondsInField(const std::optional<Duration>& duration)
{
    return duration ? QString::number(toSeconds(*duration), 'g', 10) : QString();
}

/// Keeps uncommitted text.
void fillField(QLineEdit& field, const QString& given, const QString& otherwise)
{
    if (!field.isModified()) {
        field.setText(given);
    }
    field.setPlaceholderText(otherwise);
}

/// The texts of the notes of one kind that are not decisive.
QStringList noteTexts(std::span<const Note> notes, Note::Kind kind)
{
    QStringList texts;
    for (const Note& note : notes) {
        if (note.kind == kind && !note.decisive) {
            texts << qt(kind == Note::Kind::Warning ? problemText({note.field.place, note.text})
                                                    : note.text);
        }
    }
    return texts;
}

} // namespace

AssumptionsBar::AssumptionsBar(OpenDocument& document) : m_document(document)
{
    setProperty("role", "bar");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_workload->setAccessibleName("Workload");
    m_workload->setToolTip("The workload to follow");
    m_workload->setFocusPolicy(Qt::TabFocus);
    m_workload->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_workload->setMinimumContentsLength(16);
    m_notes->hide();

    m_decisiveText->setAccessibleName("What could change the result");
    m_decisiveText->setWordWrap(true);
    m_decisiveText->setMinimumWidth(1);
    auto* decisive = new QHBoxLayout(m_decisive);
    decisive->addWidget(m_decisiveHeading, 0, Qt::AlignTop);
    decisive->addWidget(m_decisiveText, 1);

    auto* column = new QVBoxLayout(this);
    m_row->setContentsMargins({});
    column->addWidget(m_controls);
    column->addWidget(m_decisive);
    column->addWidget(m_notes);
    m_row->addWidget(m_expand);
    m_row->addWidget(m_summary, 1);
    m_row->addWidget(m_workload);
    const QString seconds = R"((\d{1,6}([.,]\d{0,3})?)?)";
    m_start = addField("Start (s)", "Seconds until a container can serve", seconds);
    m_drain = addField("Shutdown (s)", "Seconds from SIGTERM to exit", seconds);
    m_gpus = addField("GPUs", "GPUs in the cluster", R"(\d{0,6})");

    connect(m_expand, &Button::clicked, this, [this] {
        m_notes->setVisible(m_notes->isHidden());
        showExpansion();
    });
    connect(m_workload, &QComboBox::textActivated, this, [this](const QString& name) {
        changeOverlay([&](Overlay& overlay) { overlay.workload = name.toStdString(); });
    });
    connect(&document, &OpenDocument::edited, this, [this] {
        m_adviceJob.cancel();
        m_notes->disableAdviceLinks();
    });
    connect(&document, &OpenDocument::opened, this, [this] {
        m_pitfalls.clear();
        showDocument();
    });
    connect(&document, &OpenDocument::revised, this, &AssumptionsBar::showDocument);
    connect(&document, &OpenDocument::rejected, this, &AssumptionsBar::showDocument);
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(look.margins(20, 4));
        layout()->setSpacing(look.px(8));
        m_row->setSpacing(look.px(8));
        m_decisive->layout()->setContentsMargins(look.margins(6, 2));
        m_decisive->layout()->setSpacing(look.px(14));
        for (QLineEdit* field : {m_start, m_drain, m_gpus}) {
            field->setFixedWidth(look.px(60));
        }
    });
}

void AssumptionsBar::setHidesAdvice(bool hides)
{
    m_hidesAdvice = hides;
    m_pitfalls.clear();
    showDocument();
}

void AssumptionsBar::setExercise(bool isExercise)
{
    if (std::exchange(m_isExercise, isExercise) != isExercise) {
        showDocument();
    }
}

void AssumptionsBar::askForValues()
{
    for (QLineEdit* field : {m_start, m_drain, m_gpus}) {
        if (field->isVisible() && field->text().isEmpty()) {
            field->setFocus();
            return;
        }
    }
}

QLineEdit* AssumptionsBar::addField(const QString& caption, const QString& name,
                                    const QString& pattern)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setAcceptDrops(false); // a dropped file is for the window
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(pattern), field));
    m_row->addWidget(plainLabel(caption));
    m_row->addWidget(field);
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        if (field->isModified()) {
            field->setModified(false);
            applyFieldToOverlay(field);
        }
    });
    connect(
        field, &QLineEdit::returnPressed, field, [field] { returnFocusToViews(*field); },
        Qt::QueuedConnection);
    return field;
}

void AssumptionsBar::showDocument()
{
    if (!m_document.story()) {
        return;
    }
    const QStringList names = m_document.names();
    const std::vector<Note>& notes = m_document.story()->notes();
    // A lesson needs no list until an edit adds more than the one note that is shown in full. In an
    // exercise, advice or a warning would be the answer, so only a decisive note is shown.
    const bool needsList =
        std::ranges::any_of(notes | std::views::drop(hasDecisiveNote(notes) ? 1 : 0),
                            [](const Note& note) { return note.kind != Note::Kind::Assumed; });
    m_controls->setHidden(m_isExercise ||
                          (std::ranges::all_of(names, isBuiltInName) && !needsList));
    setVisible(!m_controls->isHidden() || hasDecisiveNote(notes));
    showNotes();
    showFields(m_document.story()->scenario());
    m_notes->disableAdviceLinks();
    m_adviceJob.cancel();
    if (!m_controls->isHidden() && !m_hidesAdvice && m_document.problems().empty()) {
        findPitfalls();
    }
}

void AssumptionsBar::findPitfalls()
{
    m_adviceJob.start([this, story = m_document.story()](const std::stop_token& stop) {
        return [this, found = pitfallsOf(story->track(0).trace, stop)] {
            if (!found.empty() || !m_pitfalls.empty()) {
                m_pitfalls = found;
                showNotes();
            }
        };
    });
}

void AssumptionsBar::showNotes()
{
    const std::vector<Note>& notes = m_document.story()->notes();
    const QStringList assumed = noteTexts(notes, Note::Kind::Assumed);
    const QStringList leftOut = noteTexts(notes, Note::Kind::NotSimulated);
    const QStringList warnings = noteTexts(notes, Note::Kind::Warning);

    const QStringList analysis = noteTexts(notes, Note::Kind::Analysis);
    const QStringList inferred = noteTexts(notes, Note::Kind::Inferred);
    const QStringList measured = noteTexts(notes, Note::Kind::Measured);
    const auto decisive = std::ranges::count(notes, true, &Note::decisive);
    m_decisiveText->setText(decisive > 0 ? qt(notes.front().message()) : QString());
    if (decisive > 0) {
        m_decisiveHeading->setText(qt(noteHeading(notes.front())) +
                                   (decisive > 1 ? QString(" (1 of %1)").arg(decisive) : ""));
    }

    QStringList advice;
    for (const Pitfall& pitfall : m_pitfalls) {
        advice << qt(adviceOn(pitfall).headline + '.');
    }

    m_notes->showNotes(notes, m_pitfalls);
    QStringList counts;
    const auto count = [&](std::int64_t number, const std::string& phrase) {
        if (number > 0) {
            counts << qt(phrase);
        }
    };
    count(analysis.size(), "analysis");

    count(advice.size(), counted(advice.size(), "piece") + " of advice");
    count(warnings.size(), counted(warnings.size(), "warning"));
    count(inferred.size(), numberWord(inferred.size()) + " inferred");
    count(measured.size(), counted(measured.size(), "measured time"));

    count(assumed.size(), counted(assumed.size(), "assumption"));
    count(decisive + leftOut.size(), numberWord(decisive + leftOut.size()) + " not simulated");
    m_counts = qt(sentenceCase(counts.join(", ").toStdString()));
    m_line =
        counts.isEmpty()
            ? "Nothing had to be assumed."
            : (inferred + advice + warnings + measured + assumed + leftOut).mid(0, 8).join(' ');
    m_expand->setVisible(!counts.isEmpty());
    m_notes->setVisible(!counts.isEmpty() && !m_notes->isHidden() && !m_controls->isHidden());
    showExpansion();
}

void AssumptionsBar::showFields(const Scenario& scenario)
{
    const Track& track = *scenario.tracks.front();
    m_workload->clear();
    for (const std::string& name : scenario.workloads) {
        m_workload->addItem(qt(name));
    }
    // A name is listed with its namespace only where two Deployments share it.
    const Metadata& focus = track.focus->meta;
    m_workload->setCurrentText(qt(focus.name));
    m_workload->setCurrentText(qt(focus.namespaceName + '/' + focus.name));
    m_workload->setVisible(scenario.workloads.size() > 1);

    const PodTemplate& pod = *track.focus->podTemplate;
    // The old Pods stop, and the new ones start.
    const ImageBehaviour& image = track.image(pod.mainContainer().image);
    const ImageBehaviour& newest =
        track.image(track.focusDemand().templates.back()->mainContainer().image);
    const Overlay& overlay = m_document.document().overlay;
    fillField(*m_start, secondsInField(overlay.start), secondsInField(newest.start));
    fillField(*m_drain, secondsInField(overlay.drain), secondsInField(image.drain));
    fillField(*m_gpus, overlay.gpus ? QString::number(*overlay.gpus) : QString(), "auto");

    const bool usesGpus = overlay.gpus || std::ranges::any_of(pod.requests, isExtendedResource,
                                                              &Resources::Entry::name);
    m_gpus->setVisible(usesGpus);
    m_row->itemAt(m_row->indexOf(m_gpus) - 1)->widget()->setVisible(usesGpus);
}

void AssumptionsBar::showExpansion()
{
    m_expand->setText((m_notes->isHidden() ? "▸ " : "▾ ") + m_counts);
    m_summary->setLine(m_notes->isHidden() ? m_line : QString());
    m_decisive->setVisible(m_notes->isHidden() && !m_decisiveText->text().isEmpty());
}

/// Applies only this field: the others may be stale while an edit is being simulated.
void AssumptionsBar::applyFieldToOverlay(const QLineEdit* field)
{
    changeOverlay([&](Overlay& overlay) {
        if (field == m_gpus) {
            const QString typed = field->text();
            overlay.gpus = typed.isEmpty() ? std::nullopt : std::optional(typed.toInt());
        } else {
            (field == m_start ? overlay.start : overlay.drain) = typedSeconds(*field);
        }
    });
}

void AssumptionsBar::changeOverlay(const std::function<void(Overlay&)>& change)
{
    Document changed = m_document.document();
    change(changed.overlay);
    m_document.apply(std::move(changed), {"Assumption"});
}

} // namespace rollscope::app
