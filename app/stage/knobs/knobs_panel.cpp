#include "app/stage/knobs/knobs_panel.h"

#include "app/common/widgets/look.h"
#include "app/stage/playback/view_stack.h"
#include "model/editing/applied_track.h"
#include "model/editing/edits.h"
#include "model/explanation/wording/words.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

/// Changing a knob parses the text several times.
bool isSlowToRead(const Document& document)
{
    constexpr std::size_t mostQuickBytes = 64'000;
    std::size_t bytes = 0;
    for (const auto& source : document.sources) {
        bytes += source->text.size();
    }
    return bytes > mostQuickBytes;
}

} // namespace

KnobsPanel::KnobsPanel(OpenDocument& document, ViewStack& views)
    : m_document(document), m_views(views)
{
    m_card->setProperty("role", "card");
    (new QVBoxLayout(this))->addWidget(m_card);
    auto* card = new QVBoxLayout(m_card);
    addHeader(*card);
    card->addWidget(m_scroll, 1);
    auto* content = new QWidget;
    m_column = new QVBoxLayout(content);
    m_scroll->setWidget(content);
    content->setAutoFillBackground(false);
    m_scroll->setWidgetResizable(true);
    m_scroll->setProperty("role", "clear");
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    addKnobs();
    addLists();

    // Coalesces the mouse moves that arrive while an edit is being applied.
    m_dragTimer.setSingleShot(true);
    connect(&m_dragTimer, &QTimer::timeout, this, &KnobsPanel::followDrag);
    connect(&document, &OpenDocument::opened, this, &KnobsPanel::readDocument);
    connect(&document, &OpenDocument::edited, this, &KnobsPanel::readDocument);
    connect(&views, &ViewStack::sceneChanged, this, [this](const Scene& scene) {
        if (m_awaitedTrack && *m_awaitedTrack < scene.story->scenario().tracks.size()) {
            QMetaObject::invokeMethod(
                this,
                [this, track = std::exchange(m_awaitedTrack, {})] {
                    m_views.setEditedTrack(track);
                },
                Qt::QueuedConnection);
        }
        if (isVisible() && chosenTrack() != m_shownTrack) {
            showKnobs();
        }
    });
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(0, look.px(14), look.px(20), look.px(14));
        m_card->layout()->setContentsMargins(0, look.px(10), look.px(3), look.px(10));
        m_card->layout()->setSpacing(0);
        m_header->layout()->setContentsMargins(look.px(18), 0, look.px(15), look.px(4));
        m_header->layout()->setSpacing(look.px(6));
        m_column->setContentsMargins(look.px(18), 0, look.px(3), look.px(4));
        m_column->setSpacing(look.px(8));
        setMinimumWidth(sizeHint().width());
    });
}

void KnobsPanel::addHeader(QVBoxLayout& card)
{
    auto* close = new Button("×", "small");
    close->setAccessibleName("Close the knobs");
    m_addTrack->setAccessibleName("Add a track");
    m_addTrack->setToolTip("Keep this track, and change a copy of it");
    auto* title = new QHBoxLayout;
    title->addWidget(plainLabel("What if", "title"), 1);
    title->addWidget(m_addTrack);
    title->addWidget(close);
    m_problem->setWordWrap(true);
    m_problem->hide();
    m_wait->hide();
    auto* column = new QVBoxLayout(m_header);
    column->addLayout(title);
    column->addWidget(new TrackPicker(m_views));
    auto* actions = new QHBoxLayout;
    column->addLayout(actions);
    for (QWidget* widget : QWidgetList{m_applyTrack, m_copyDiff, m_copied}) {
        actions->addWidget(widget);
        widget->hide();
    }
    actions->addStretch();
    m_applyTrack->setAccessibleName(m_applyTrack->text());
    m_copyDiff->setAccessibleName(m_copyDiff->text());
    m_applyTrack->setToolTip("Write what this track changes into the manifest's text");
    m_copyDiff->setToolTip("Copy what this track changes, for git apply");
    column->addWidget(m_wait);
    column->addWidget(m_problem);
    card.addWidget(m_header);
    connect(close, &Button::clicked, this, &KnobsPanel::closeRequested);
    connect(m_addTrack, &Button::clicked, this, &KnobsPanel::addTrack);
    connect(m_applyTrack, &Button::clicked, this, &KnobsPanel::applyTrack);
    connect(m_copyDiff, &Button::clicked, this, &KnobsPanel::copyTrackDiff);
}

void KnobsPanel::addHeading(const QString& text)
{
    m_column->addWidget(plainLabel(text.toUpper(), "group"));
}

void KnobsPanel::addKnobs()
{
    std::string_view group;
    for (const KnobSpec& rule : knobTable()) {
        if (std::exchange(group, rule.group) != rule.group) {
            addHeading(qt(group));
        }
        const Knob knob = rule.knob;
        KnobRow* row = m_rows.emplace_back(new KnobRow(rule));
        m_column->addWidget(row);
        connect(row, &KnobRow::turned, this,
                [this, knob](const KnobValue& value) { turn(knob, value); });
        connect(row, &KnobRow::refused, this, &KnobsPanel::showProblem);
        connect(row, &KnobRow::grabbed, this, [this, knob] {
            if (m_knobs) {
                m_drag = Drag{m_knobs, knob};
                ++m_gesture;
            }
        });
        connect(row, &KnobRow::released, this, [this] {
            followDrag();
            m_drag.reset();
            showKnobs();
        });
    }
}

void KnobsPanel::addLists()
{
    addHeading("Tracks");
    m_column->addWidget(m_tracks);
    addHeading("Script");
    m_column->addWidget(m_script);
    m_column->addStretch();

    connect(m_tracks, &TrackList::renamed, this, [this](std::size_t track, const QString& name) {
        change("Rename Track", [=](const Knobs& knobs) {
            return withTrackRenamed(knobs.document(), track, name.toStdString());
        });
    });
    connect(m_tracks, &TrackList::removed, this, [this](std::size_t track) {
        m_views.setEditedTrack({});
        change("Remove Track",
               [=](const Knobs& knobs) { return withTrackRemoved(knobs.document(), track); });
    });
    connect(m_script, &ScriptList::added, this, [this](const QString& line) {
        const ScriptEntry entry{m_views.scene().now->position.time,
                                KubectlLine{line.toStdString()}};
        change("Add Script Entry", [entry, track = chosenTrack()](const Knobs& knobs) {
            return withIntervention(knobs.document(), knobs.scenario(), track, entry);
        });
    });
    connect(m_script, &ScriptList::changed, this,
            [this](const ScriptEntry& old, const ScriptEntry& entry) {
                change("Change Script Entry",
                       [old, entry, track = chosenTrack()](const Knobs& knobs) {
                           return knobs.withScriptEntryReplaced(track, old, entry);
                       });
            });
    connect(m_script, &ScriptList::removed, this, [this](const ScriptEntry& entry) {
        change("Remove Script Entry", [entry, track = chosenTrack()](const Knobs& knobs) {
            return knobs.withScriptEntryReplaced(track, entry, {});
        });
    });
    connect(m_script, &ScriptList::refused, this, &KnobsPanel::showProblem);
}

QSize KnobsPanel::sizeHint() const
{
    return {lookOf(*this).px(350), lookOf(*this).px(400)};
}

void KnobsPanel::reveal(Knob knob)
{
    if (m_isWaiting) {
        QTimer::singleShot(100ms, this, [this, knob] { reveal(knob); });
        return;
    }
    // If the GPU count is set, it determines the nodes.
    if (knob == Knob::Nodes && m_knobs && m_knobs->read(Knob::Gpus, chosenTrack())) {
        knob = Knob::Gpus;
    }
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    KnobRow* row = m_rows[static_cast<std::size_t>(knob)];
    m_scroll->ensureWidgetVisible(row, 0, m_scroll->height() / 3);
    row->takeFocus();
}

void KnobsPanel::showEvent(QShowEvent* /*event*/)
{
    readDocument();
}

void KnobsPanel::readDocument()
{
    m_job.cancel();
    setWaiting(false);
    if (!isVisible()) {
        return;
    }
    const Document& document = m_document.document();
    const Finish finish = [this](const std::shared_ptr<const Knobs>& knobs, const QString&) {
        m_knobs = knobs;
        showProblem(knobs ? "" : "The knobs work again once the text can be read.");
        showKnobs();
    };
    if (m_knobs && m_knobs->document().sources == document.sources &&
        hasSameContent(m_knobs->document(), document)) {
        finish(m_knobs, {});
    } else {
        read([document] { return document; }, finish);
    }
}

void KnobsPanel::read(const std::function<Document()>& make, const Finish& finish)
{
    const auto work = [this, make, finish](const std::stop_token&) {
        std::shared_ptr<const Knobs> knobs;
        QString problem;
        try {
            knobs = std::make_shared<const Knobs>(make());
        } catch (const InputError& error) {
            problem = qt(error.problems().front().message);
        }
        return [this, finish, knobs, problem] {
            setWaiting(false);
            finish(knobs, problem);
        };
    };
    if (isSlowToRead(m_document.document())) {
        setWaiting(true);
        m_job.start(work);
    } else {
        work({})();
    }
}

void KnobsPanel::setWaiting(bool isWaiting)
{
    if (std::exchange(m_isWaiting, isWaiting) == isWaiting) {
        return;
    }
    m_wait->show();
    if (isWaiting && isAncestorOf(QApplication::focusWidget())) {
        m_focusBeforeWait = QApplication::focusWidget();
        m_wait->setFocus();
    }
    enableControls();
    if (!isWaiting && m_focusBeforeWait && window()->focusWidget() == m_wait) {
        m_focusBeforeWait->setFocus();
    }
    m_wait->setVisible(isWaiting);
}

void KnobsPanel::enableControls()
{
    const bool works = m_knobs && !m_isWaiting;
    m_scroll->widget()->setEnabled(works);
    m_addTrack->setEnabled(works && std::ssize(m_knobs->scenario().tracks) < limits::tracks);
    for (Button* button : {m_applyTrack, m_copyDiff}) {
        button->setVisible(m_shownTrack.has_value());
        button->setEnabled(works);
    }
    m_copied->hide();
}

void KnobsPanel::showKnobs()
{
    m_shownTrack = chosenTrack();
    enableControls();
    if (!m_knobs || m_isWaiting) {
        return;
    }
    for (const KnobSpec& rule : knobTable()) {
        KnobRow& row = *m_rows[static_cast<std::size_t>(rule.knob)];
        const std::optional<KnobState> reading = m_knobs->read(rule.knob, m_shownTrack);
        row.setVisible(reading.has_value());
        if (reading) {
            row.showReading(*reading, remarkOn(rule.knob, *reading));
        }
    }
    m_tracks->showTracks(m_knobs->scenario());
    m_script->showScript(m_knobs->track(m_shownTrack).script);
}

void KnobsPanel::showProblem(const QString& problem)
{
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
}

QString KnobsPanel::remarkOn(Knob knob, const KnobState& reading) const
{
    if (!m_knobs) {
        return {};
    }
    const std::vector<std::size_t> tracks = m_knobs->overridingTracks(knob);
    if (m_shownTrack) {
        return reading.isOverlaid                              ? "Applies to all tracks"
               : std::ranges::count(tracks, *m_shownTrack) > 0 ? "◆ This track only"
                                                               : "";
    }
    std::vector<std::string> names;
    names.reserve(tracks.size());
    for (const std::size_t track : tracks) {
        names.push_back("“" + m_knobs->track(track).name + "”");
    }
    return names.empty() ? QString() : qt("◆ Overridden in " + listed(names));
}

TrackChoice KnobsPanel::chosenTrack() const
{
    const TrackChoice track = m_views.editedTrack();
    const std::size_t tracks = m_knobs ? m_knobs->scenario().tracks.size() : 0;
    return tracks > 1 && track < tracks ? track : TrackChoice();
}

void KnobsPanel::turn(Knob knob, const KnobValue& value)
{
    if (m_drag && m_drag->knob == knob) {
        m_drag->waiting = value;
        if (!isSlowToRead(m_document.document())) {
            m_dragTimer.start();
        }
        return;
    }
    change("Change " + qt(knobSpec(knob).label),
           [knob, value, track = chosenTrack()](const Knobs& knobs) {
               return knobs.documentWith(knob, track, value);
           });
}

void KnobsPanel::followDrag()
{
    if (!m_drag) {
        return;
    }
    if (const std::optional<KnobValue> value = std::exchange(m_drag->waiting, {})) {
        const Drag& drag = *m_drag;
        change("Change " + qt(knobSpec(drag.knob).label),
               [drag, value, track = chosenTrack()](const Knobs&) {
                   return drag.start->documentWith(drag.knob, track, *value);
               });
    }
}

void KnobsPanel::addTrack()
{
    const auto fork = [original = chosenTrack().value_or(0)](const Knobs& knobs) {
        return withFork(knobs.document(), knobs.scenario(), original, {});
    };
    change("Add Track", fork, m_knobs->scenario().tracks.size());
}

void KnobsPanel::applyTrack()
{
    if (const TrackChoice track = chosenTrack()) {
        change("Apply Track to Manifest",
               [track](const Knobs& knobs) { return withTrackApplied(knobs.document(), *track); });
    }
}

void KnobsPanel::copyTrackDiff()
{
    if (const TrackChoice track = chosenTrack()) {
        try {
            QApplication::clipboard()->setText(qt(trackDiff(m_knobs->document(), *track)));
            showProblem({});
            m_copied->show();
        } catch (const InputError& error) {
            showProblem(qt(error.problems().front().message));
        }
    }
}

void KnobsPanel::change(const QString& label, const Change& make, TrackChoice added)
{
    if (!m_knobs || m_isWaiting) {
        return;
    }
    const EditOptions options{label, m_drag ? QString("drag %1").arg(m_gesture) : QString()};
    read([make, knobs = m_knobs] { return make(*knobs); },
         [this, options, added](const std::shared_ptr<const Knobs>& changed,
                                const QString& problem) {
             if (changed) {
                 m_knobs = changed;
                 m_document.apply(changed->document(), options);
                 m_awaitedTrack = added ? added : m_awaitedTrack;
             }
             showProblem(problem);
             showKnobs();
         });
}

} // namespace rollscope::app
