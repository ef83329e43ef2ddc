// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

//! The tables that the engine runs.

use pyrowan_parser as runtime;

use std::{borrow::Cow::Borrowed, sync::OnceLock};

use runtime::{Kind, KindSet, Label, tables::{Base::*, Resume::*, RowInfo::*, *}};

const _: () = assert!(FORMAT == 1, "generated for another version of pyrowan: generate it again");

/// The language's tables.
pub static TABLES: Tables = Tables {
    tokens: Borrowed(&[
        Borrowed("EOF"), Borrowed("ENDMARKER"), Borrowed("NAME"), Borrowed("NUMBER"), Borrowed("STRING"),
        Borrowed("NEWLINE"), Borrowed("INDENT"), Borrowed("DEDENT"), Borrowed("FSTRING_START"),
        Borrowed("FSTRING_MIDDLE"), Borrowed("FSTRING_END"), Borrowed("TSTRING_START"), Borrowed("TSTRING_MIDDLE"),
        Borrowed("TSTRING_END"), Borrowed("ERRORTOKEN"), Borrowed("WHITESPACE"), Borrowed("COMMENT"), Borrowed("NL"),
        Borrowed("CONTINUATION"), Borrowed("BOM"), Borrowed("FOREIGN_LINE"), Borrowed("NODE_END"), Borrowed("("),
        Borrowed(")"), Borrowed("["), Borrowed("]"), Borrowed("{"), Borrowed("}"), Borrowed(":"), Borrowed("@"),
        Borrowed("~"), Borrowed("|="), Borrowed("|"), Borrowed("->"), Borrowed("="), Borrowed("*"), Borrowed("+"),
        Borrowed("&"),
    ]),
    nodes: Borrowed(&[
        Borrowed("error"), Borrowed("fragment"), Borrowed("grammar_input"), Borrowed("grammar_directive"),
        Borrowed("grammar_rule"), Borrowed("grammar_alternative"), Borrowed("grammar_item"), Borrowed("grammar_guard"),
        Borrowed("grammar_name"), Borrowed("grammar_literal"), Borrowed("grammar_group"), Borrowed("grammar_option"),
    ]),
    cells: Borrowed(&CELLS),
    rows: Borrowed(&[
        Outside, Outside, Place(0, 6), State(2, Never), State(1, Never), State(2, Never), State(0, Never),
        State(0, Never), State(2, Never), State(1, Never), State(2, Never), Place(10, 22), Place(11, 24),
        State(7, Never), State(2, Never), State(9, Never), State(9, Never), Place(11, 36), State(8, Never),
        State(1, Never), State(2, Never), State(2, Never), State(6, Never), State(6, Never), State(7, Never),
        State(7, Never), State(7, Never), State(2, Never), State(9, Never), Place(28, 22), Place(29, 24),
        Place(29, 36), State(9, Never), Place(32, 22), Place(33, 24), Place(33, 36), State(7, Never), State(8, Never),
        State(1, Never), Place(22, 24), Place(22, 36), State(6, Never), State(2, Never), State(9, Never),
        State(9, Never), State(2, Never), Place(45, 22), Place(46, 24), Place(46, 36), State(2, Never),
        State(2, Never), Outside, Outside, State(3, Never), State(3, Never), Place(54, 22), Place(55, 24),
        State(3, Never), Place(55, 36), State(3, Never), State(3, Never), State(3, Never), State(3, Never),
        State(3, Never), Place(63, 22), Place(64, 24), Place(64, 36), State(3, Never), State(3, Never),
        State(4, Never), State(4, Never), State(4, Never), State(4, Never), Place(72, 22), Place(73, 24),
        Place(73, 36), State(4, Never), State(4, Never), State(5, Never), State(5, Never), Place(79, 22),
        Place(80, 24), Place(80, 36), Outside, Place(0, 22), Place(84, 24), Place(84, 36), Outside, Place(0, 24),
        Place(0, 36), Outside, Outside,
    ]),
    choices: Borrowed(&[
        Choice { test: Test::Peek(SET_11), then: Cell(805486605), otherwise: Cell(272760844) },
        Choice { test: Test::Peek(SET_11), then: Cell(1610776598), otherwise: Cell(1610776598) },
        Choice { test: Test::Peek(SET_11), then: Cell(805781517), otherwise: Cell(272760862) },
        Choice { test: Test::Peek(SET_11), then: Cell(805847053), otherwise: Cell(272760866) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879228429), otherwise: Cell(1610792996) },
        Choice { test: Test::Peek(SET_11), then: Cell(805666829), otherwise: Cell(272760871) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611071510), otherwise: Cell(1611071510) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879523341), otherwise: Cell(1611087908) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611137046), otherwise: Cell(1611137046) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879588877), otherwise: Cell(1611153444) },
        Choice { test: Test::Peek(SET_11), then: Cell(268435469), otherwise: Cell(272760856) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879408653), otherwise: Cell(1610973220) },
        Choice { test: Test::Peek(SET_11), then: Cell(806060045), otherwise: Cell(272760879) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611350038), otherwise: Cell(1611350038) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879801869), otherwise: Cell(1611366436) },
        Choice { test: Test::Peek(SET_11), then: Cell(806207501), otherwise: Cell(272760888) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611497494), otherwise: Cell(1611497494) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879949325), otherwise: Cell(1611513892) },
        Choice { test: Test::Peek(SET_11), then: Cell(806354957), otherwise: Cell(272760897) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611644950), otherwise: Cell(1611644950) },
        Choice { test: Test::Peek(SET_11), then: Cell(1880096781), otherwise: Cell(1611661348) },
        Choice { test: Test::Peek(SET_11), then: Cell(806502413), otherwise: Cell(272760906) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611792406), otherwise: Cell(1611792406) },
        Choice { test: Test::Peek(SET_11), then: Cell(1880244237), otherwise: Cell(1611808804) },
        Choice { test: Test::Peek(SET_11), then: Cell(806617101), otherwise: Cell(272760913) },
        Choice { test: Test::Peek(SET_11), then: Cell(1611907094), otherwise: Cell(1611907094) },
        Choice { test: Test::Peek(SET_11), then: Cell(1880358925), otherwise: Cell(1611923492) },
        Choice { test: Test::Peek(SET_11), then: Cell(806682637), otherwise: Cell(272760917) },
        Choice { test: Test::Peek(SET_11), then: Cell(1610612758), otherwise: Cell(1610612758) },
        Choice { test: Test::Peek(SET_11), then: Cell(1880424461), otherwise: Cell(1611989028) },
        Choice { test: Test::Peek(SET_11), then: Cell(805306381), otherwise: Cell(272760920) },
        Choice { test: Test::Peek(SET_11), then: Cell(1879048205), otherwise: Cell(1610612772) },
    ]),
    rules: Borrowed(&[
        Rule { name: Borrowed("grammar_input"), start: 1, has_frame: false },
        Rule { name: Borrowed("grammar_directive"), start: 51, has_frame: false },
        Rule { name: Borrowed("grammar_rule"), start: 52, has_frame: false },
        Rule { name: Borrowed("_grammar_body"), start: 53, has_frame: false },
        Rule { name: Borrowed("_grammar_lines"), start: 69, has_frame: false },
        Rule { name: Borrowed("_grammar_choice"), start: 78, has_frame: false },
        Rule { name: Borrowed("grammar_alternative"), start: 83, has_frame: false },
        Rule { name: Borrowed("grammar_item"), start: 87, has_frame: false },
        Rule { name: Borrowed("grammar_guard"), start: 90, has_frame: false },
        Rule { name: Borrowed("grammar_atom"), start: 91, has_frame: false },
    ]),
    guards: Borrowed(&[
    ]),
    conditional_keywords: Borrowed(&[]),
    soft_keywords: SET_12,
    labels: Borrowed(&[
        (Kind(258), Borrowed("rules"), LABELS[0]), (Kind(258), Borrowed("directives"), LABELS[1]),
        (Kind(259), Borrowed("name"), LABELS[2]), (Kind(259), Borrowed("arguments"), LABELS[3]),
        (Kind(260), Borrowed("collapse"), LABELS[4]), (Kind(260), Borrowed("name"), LABELS[5]),
        (Kind(260), Borrowed("extends"), LABELS[6]), (Kind(260), Borrowed("alternatives"), LABELS[7]),
        (Kind(261), Borrowed("items"), LABELS[8]), (Kind(261), Borrowed("alias"), LABELS[9]),
        (Kind(262), Borrowed("guard"), LABELS[10]), (Kind(262), Borrowed("label"), LABELS[11]),
        (Kind(262), Borrowed("atom"), LABELS[12]), (Kind(262), Borrowed("repeat"), LABELS[13]),
        (Kind(263), Borrowed("name"), LABELS[14]), (Kind(266), Borrowed("alternatives"), LABELS[15]),
        (Kind(267), Borrowed("alternatives"), LABELS[16]),
    ]),
    end: 0,
    stray_block: None,
    splits_fstrings: false,
    lexicon: OnceLock::new(),
};

pub(super) const LABELS: [Label; 17] = [
        Label { among: SET_0, section: None, before: None, skip: 0, many: true },
        Label { among: SET_1, section: None, before: None, skip: 0, many: true },
        Label { among: SET_2, section: None, before: None, skip: 0, many: false },
        Label { among: SET_3, section: None, before: None, skip: 1, many: true },
        Label { among: SET_4, section: None, before: None, skip: 0, many: false },
        Label { among: SET_2, section: None, before: None, skip: 0, many: false },
        Label { among: SET_5, section: None, before: None, skip: 0, many: false },
        Label { among: SET_6, section: None, before: None, skip: 0, many: true },
        Label { among: SET_7, section: None, before: None, skip: 0, many: true },
        Label { among: SET_2, section: None, before: None, skip: 0, many: false },
        Label { among: SET_8, section: None, before: None, skip: 0, many: false },
        Label { among: SET_2, section: None, before: None, skip: 0, many: false },
        Label { among: SET_9, section: None, before: None, skip: 0, many: false },
        Label { among: SET_10, section: None, before: None, skip: 0, many: false },
        Label { among: SET_2, section: None, before: None, skip: 0, many: false },
        Label { among: SET_6, section: None, before: None, skip: 0, many: true },
        Label { among: SET_6, section: None, before: None, skip: 0, many: true },
    ];

const SET_0: KindSet = KindSet::new(&[Kind(260)]);
const SET_1: KindSet = KindSet::new(&[Kind(259)]);
const SET_2: KindSet = KindSet::new(&[Kind(2)]);
const SET_3: KindSet = KindSet::new(&[Kind(2), Kind(4)]);
const SET_4: KindSet = KindSet::new(&[Kind(30)]);
const SET_5: KindSet = KindSet::new(&[Kind(31)]);
const SET_6: KindSet = KindSet::new(&[Kind(261)]);
const SET_7: KindSet = KindSet::new(&[Kind(262)]);
const SET_8: KindSet = KindSet::new(&[Kind(263)]);
const SET_9: KindSet = KindSet::new(&[Kind(264), Kind(265), Kind(266), Kind(267)]).and_from(Kind(268));
const SET_10: KindSet = KindSet::new(&[Kind(35), Kind(36)]);
const SET_11: KindSet = KindSet::new(&[Kind(34)]);
const SET_12: KindSet = KindSet::new(&[]);

#[allow(long_running_const_eval)]
static CELLS: [Cell; 3496] = expand(&[
        (All(3221225472), &[(268435456, &[1, 5]), (2952790016, &[0])]),
        (All(3221225472), &[(272662528, &[1]), (805339139, &[2]), (805339140, &[29]), (805339141, &[30])]),
        (All(1610612742), &[(1879048199, &[1])]), (All(3221225472), &[(268435464, &[28, 31])]),
        (All(3221225472), &[(268435465, &[2])]), (All(3221225472), &[(268435459, &[2])]),
        (All(3221225472), &[(268435463, &[1]), (805404675, &[2]), (805404676, &[29]), (805404677, &[30])]),
        (All(2151710720), &[]),
        (All(3221225472), &[(268435470, &[5]), (272777228, &[4]), (805502991, &[22]), (805502992, &[24]), (805584914, &[37]), (2415919104, &[2])]),
        (All(3221225472), &[(268435475, &[2, 4])]), (All(3221225472), &[(268435476, &[5]), (268435477, &[32])]),
        (All(1610776598), &[(1879212055, &[33]), (2415935488, &[2])]), (All(1610792984), &[(1879228441, &[35, 36])]),
        (All(3221225472), &[(268435482, &[34])]), (All(3221225472), &[(268435483, &[6])]),
        (All(3221225472), &[(272777246, &[4]), (805797903, &[22]), (805797904, &[24]), (805814290, &[37]), (2415951872, &[2])]),
        (All(3221225472), &[(272777250, &[4]), (805863439, &[22]), (805863440, &[24]), (805879826, &[37]), (2415968256, &[2])]),
        (All(1610792996), &[(2415984640, &[2])]), (All(3221225472), &[(268435493, &[2])]),
        (All(3221225472), &[(268435475, &[2, 4]), (268435494, &[5])]), (All(2151743488), &[(268435483, &[6])]),
        (All(3221225472), &[(272777228, &[4]), (805502991, &[22]), (805502992, &[24]), (805584914, &[37]), (2415919104, &[2])]),
        (All(2151759872), &[(268435479, &[33]), (272777255, &[4]), (805945359, &[22]), (805945360, &[24]), (805961746, &[37]), (2416001024, &[2])]),
        (All(3221225472), &[(268435497, &[2])]), (All(2151776256), &[(268435481, &[35, 36])]), (All(2151776256), &[]),
        (All(3221225472), &[(272760856, &[2]), (272777240, &[4]), (805699599, &[22]), (805699600, &[24])]),
        (All(3221225472), &[(268435498, &[32])]), (All(3221225472), &[(268435471, &[32]), (268435499, &[23])]),
        (All(1611071510), &[(1879506967, &[33]), (2416017408, &[2])]), (All(1611087896), &[(1879523353, &[35, 36])]),
        (All(1611087908), &[(2416033792, &[2])]), (All(3221225472), &[(268435472, &[32]), (268435500, &[25])]),
        (All(1611137046), &[(1879572503, &[33]), (2416050176, &[2])]), (All(1611153432), &[(1879588889, &[35, 36])]),
        (All(1611153444), &[(2416066560, &[2])]),
        (All(3221225472), &[(272777240, &[4]), (805699599, &[22]), (805699600, &[24]), (2416082944, &[2])]),
        (All(2151792640), &[]), (All(2151727104), &[]), (All(1610973208), &[(1879408665, &[35, 36])]),
        (All(1610973220), &[(2416099328, &[2])]), (All(2151759872), &[]),
        (All(3221225472), &[(272777263, &[4]), (806076431, &[22]), (806076432, &[24]), (806092818, &[37]), (2416115712, &[2])]),
        (All(2151841792), &[]), (All(2151858176), &[]), (All(3221225472), &[(268435498, &[32]), (268435505, &[5])]),
        (All(1611350038), &[(1879785495, &[33]), (2416132096, &[2])]), (All(1611366424), &[(1879801881, &[35, 36])]),
        (All(1611366436), &[(2416148480, &[2])]), (All(3221225472), &[(268435498, &[32]), (268435506, &[7])]),
        (All(2151743488), &[]), (All(3221225472), &[(805306372, &[29])]),
        (All(3221225472), &[(805306371, &[2]), (805306373, &[30])]),
        (All(3221225472), &[(268435513, &[5]), (272777272, &[4]), (806223887, &[22]), (806223888, &[24]), (806256658, &[37]), (2416164864, &[2])]),
        (All(3221225472), &[(268435515, &[5]), (268435516, &[32])]),
        (All(1611497494), &[(1879932951, &[33]), (2416181248, &[2])]), (All(1611513880), &[(1879949337, &[35, 36])]),
        (All(3221225472), &[(268435517, &[6])]), (All(1611513892), &[(2416197632, &[2])]),
        (All(0), &[(268435517, &[6])]),
        (All(3221225472), &[(272777272, &[4]), (806223887, &[22]), (806223888, &[24]), (806256658, &[37]), (2416164864, &[2])]),
        (All(3221225472), &[(268435518, &[32])]),
        (All(3221225472), &[(272777281, &[4]), (806371343, &[22]), (806371344, &[24]), (806387730, &[37]), (2416214016, &[2])]),
        (All(3221225472), &[(268435518, &[32]), (268435523, &[5])]),
        (All(1611644950), &[(1880080407, &[33]), (2416230400, &[2])]), (All(1611661336), &[(1880096793, &[35, 36])]),
        (All(1611661348), &[(2416246784, &[2])]), (All(3221225472), &[(268435518, &[32]), (268435524, &[7])]),
        (All(0), &[]), (All(3221225472), &[(268435526, &[6])]), (All(3221225472), &[(268435527, &[32])]),
        (All(3221225472), &[(272777290, &[4]), (806518799, &[22]), (806518800, &[24]), (806535186, &[37]), (2416263168, &[2])]),
        (All(3221225472), &[(268435527, &[32]), (268435532, &[5])]),
        (All(1611792406), &[(1880227863, &[33]), (2416279552, &[2])]), (All(1611808792), &[(1880244249, &[35, 36])]),
        (All(1611808804), &[(2416295936, &[2])]), (All(3221225472), &[(268435527, &[32]), (268435533, &[7])]),
        (All(0), &[]),
        (All(3221225472), &[(272777297, &[4]), (806633487, &[22]), (806633488, &[24]), (806649874, &[37]), (2416312320, &[2])]),
        (All(0), &[(268435534, &[32])]), (All(1611907094), &[(1880342551, &[33]), (2416328704, &[2])]),
        (All(1611923480), &[(1880358937, &[35, 36])]), (All(1611923492), &[(2416345088, &[2])]),
        (All(3221225472), &[(272777301, &[4]), (806699023, &[22]), (806699024, &[24]), (806715410, &[37]), (2416361472, &[2])]),
        (All(1610612758), &[(1879048215, &[33]), (2416377856, &[2])]), (All(1611989016), &[(1880424473, &[35, 36])]),
        (All(1611989028), &[(2416394240, &[2])]),
        (All(3221225472), &[(272777304, &[4]), (806748175, &[22]), (806748176, &[24]), (806764562, &[37]), (2416410624, &[2])]),
        (All(1610612760), &[(1879048217, &[35, 36])]), (All(1610612772), &[(2416427008, &[2])]),
        (All(3221225472), &[(805306386, &[37])]),
        (All(3221225472), &[(272760832, &[2]), (272777216, &[4]), (805306383, &[22]), (805306384, &[24])]),
    ]);
