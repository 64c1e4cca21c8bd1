#include "app/files/gallery/start_page.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/files/gallery/gallery.h"
#include "views/common/text.h"

#include <QApplication>
#include <QFileInfo>

namespace rollscope::app {

StartPage::StartPage(QAction* openFiles, QAction* startNew) : m_gallery(new Gallery)
{
    m_tabs->setProperty("role", "tabs");
    (new QHBoxLayout(m_tabs))->setSpacing(0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeTopBar(openFiles, startNew));
    column->addWidget(m_recent);
    column->addWidget(m_parts, 1);
    m_recent->setProperty("role", "bar");
    m_recent->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_recent->setLayout(new QHBoxLayout);
    m_recent->hide();
    addPart("Learn", m_gallery);
    showPart(0);

    connect(m_gallery, &Gallery::openRequested, this, &StartPage::openRequested);
    followLook(this, [this](const Look& look) {
        m_recent->layout()->setContentsMargins(look.margins(26, 1));
        m_recent->layout()->setSpacing(look.px(10));
        m_tabs->layout()->setContentsMargins(look.margins(3, 3));
        for (const QWidget* content : m_contents) {
            content->parentWidget()->layout()->setContentsMargins(look.px(26), look.px(12),
                                                                  look.px(14), look.px(12));
        }
    });
}

void StartPage::setInterview(QWidget* page)
{
    addPart("Interview", page);
}

void StartPage::addPart(const QString& name, QWidget* content)
{
    auto* scroll = new QScrollArea;
    scroll->setWidget(new QWidget);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    auto* column = new QVBoxLayout(scroll->widget());
    // The gallery fills the page.
    column->addWidget(content, content == m_gallery ? 1 : 0);
    column->addStretch();
    m_contents << content;
    connect(qApp, &QApplication::focusChanged, content,
            [scroll, content](const QWidget* before, QWidget* now) {
                // Scroll only for keyboard navigation: not on a click, nor when the window is
                // activated.
                const bool isByKeyboard =
                    before != nullptr && QApplication::mouseButtons() == Qt::NoButton;
                if (isByKeyboard && content->isVisible() && content->isAncestorOf(now)) {
                    const QPoint middle = now->mapTo(scroll->widget(), now->rect().center());
                    scroll->ensureVisible(middle.x(), middle.y(), 0, scroll->height() / 3);
                    scrollIntoView(*now); // a section above it may just have been shown or hidden
                }
            });

    auto* tab = new Button(name, "tab");
    tab->setAccessibleName(name);
    tab->setCheckable(true);
    m_tabs->layout()->addWidget(tab);
    if (const QList<QPushButton*> tabs = m_tabs->findChildren<QPushButton*>(); tabs.size() > 1) {
        setTabOrder(tabs[tabs.size() - 2], tab);
    }
    connect(tab, &Button::clicked, this, [this, index = m_parts->addWidget(scroll)] {
        showPart(index);
        setFocus();
    });
}

/// A focus proxy would make Tab skip everything that comes before it.
void StartPage::focusInEvent(QFocusEvent* /*event*/)
{
    m_contents[m_parts->currentIndex()]->setFocus();
}

void StartPage::showPart(int index)
{
    m_parts->setCurrentIndex(index);
    for (int each = 0; QPushButton * tab : m_tabs->findChildren<QPushButton*>()) {
        tab->setChecked(each++ == index);
    }
}

QFrame* StartPage::makeTopBar(QAction* openFiles, QAction* startNew)
{
    auto* purpose = new ElidedLabel("dim");
    purpose->setLine("How Kubernetes rolls out a release, step by step");
    purpose->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* open = new Button("Open Your Manifest…");
    open->follow(openFiles);
    auto* fresh = new Button("New Scenario");
    fresh->follow(startNew);

    auto* bar = new QFrame;
    bar->setProperty("role", "bar");
    auto* row = new QHBoxLayout(bar);
    row->addWidget(plainLabel("Rollscope", "heading"));
    row->addWidget(m_tabs);
    row->addWidget(purpose, 1);
    row->addWidget(plainLabel("Drop files or a folder here, or", "dim"));
    row->addWidget(open);
    row->addWidget(fresh);
    followLook(bar, [row](const Look& look) {
        row->setContentsMargins(look.margins(26, 7));
        row->setSpacing(look.px(14));
    });
    return bar;
}

void StartPage::setRecentFiles(const QStringList& paths)
{
    constexpr int mostShown = 4; // they fit the smallest window; the File menu has the rest
    auto* row = static_cast<QHBoxLayout*>(m_recent->layout());
    while (const std::unique_ptr<QLayoutItem> item{row->takeAt(0)}) {
        delete item->widget();
    }
    row->addWidget(plainLabel("Recent files", "dim"));
    for (const QString& path : paths.mid(0, mostShown)) {
        // The row scales with the font, so one width suits every scale.
        const QString name =
            QFontMetrics(textFont(14)).elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 220);
        auto* link = new Button(withLiteralAmpersands(name), "link");
        link->setToolTip(plainTip(path));
        connect(link, &Button::clicked, this, [this, path] { emit openRequested(path); });
        row->addWidget(link);
    }
    row->addStretch();
    m_recent->setVisible(!paths.isEmpty());
}

} // namespace rollscope::app
