//! The supported codecs, under the names that CPython 3.15 gives them.

use encoding_rs::*;
use oem_cp::code_table::*;

use self::Charset::*;
use super::multi_byte::MultiByte::{self, *};
use super::single_byte::SingleByte::{self, *};
use super::wide::Wide::{self, *};

pub(super) struct Codec {
    pub(super) name: &'static str,
    pub(super) charset: Charset,
    /// Its other names, normalized and separated by spaces.
    pub(super) aliases: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Charset {
    Utf8,
    Single(SingleByte),
    Multi(MultiByte),
    Wide(Wide),
}

/// A constructor short enough for one row of [`CODECS`].
const fn codec(name: &'static str, charset: Charset, aliases: &'static str) -> Codec {
    Codec { name, charset, aliases }
}

/// UTF-8 comes first, as the default.
#[rustfmt::skip]
pub(super) static CODECS: &[Codec] = &[
    codec("utf-8", Utf8, "csutf8 u8 utf utf8 utf8_ucs2 utf8_ucs4 cp65001 utf_8_sig utf8_sig"),
    codec("ascii", Single(Ascii),
        "646 ansi_x3.4_1968 ansi_x3_4_1968 ansi_x3.4_1986 cp367 csascii ibm367 iso646_us \
         iso_646.irv_1991 iso_ir_6 us us_ascii"),

    // ISO 8859.
    codec("iso8859-1", Single(Latin1),
        "latin_1 8859 cp819 csisolatin1 ibm819 iso8859 iso8859_1 iso_8859_1 iso_8859_1_1987 \
         iso_ir_100 l1 latin latin1"),
    codec("iso8859-2", Single(Whatwg(ISO_8859_2)),
        "csisolatin2 iso_8859_2 iso_8859_2_1987 iso_ir_101 l2 latin2 latin_2"),
    codec("iso8859-3", Single(Whatwg(ISO_8859_3)),
        "csisolatin3 iso_8859_3 iso_8859_3_1988 iso_ir_109 l3 latin3 latin_3"),
    codec("iso8859-4", Single(Whatwg(ISO_8859_4)),
        "csisolatin4 iso_8859_4 iso_8859_4_1988 iso_ir_110 l4 latin4 latin_4"),
    codec("iso8859-5", Single(Whatwg(ISO_8859_5)),
        "csisolatincyrillic cyrillic iso_8859_5 iso_8859_5_1988 iso_ir_144"),
    codec("iso8859-6", Single(Whatwg(ISO_8859_6)),
        "arabic asmo_708 csisolatinarabic ecma_114 iso_8859_6 iso_8859_6_1987 iso_ir_127"),
    codec("iso8859-7", Single(Whatwg(ISO_8859_7)),
        "csisolatingreek ecma_118 elot_928 greek greek8 iso_8859_7 iso_8859_7_1987 iso_ir_126"),
    codec("iso8859-8", Single(Whatwg(ISO_8859_8)),
        "csiso88598e csiso88598i csisolatinhebrew hebrew iso_8859_8 iso_8859_8_1988 iso_ir_138 \
         iso_8859_8_i iso_8859_8_e"),
    codec("iso8859-9", Single(Iso8859_9),
        "csisolatin5 iso_8859_9 iso_8859_9_1989 iso_ir_148 l5 latin5 latin_5"),
    codec("iso8859-10", Single(Whatwg(ISO_8859_10)),
        "csisolatin6 iso_8859_10 iso_8859_10_1992 iso_ir_157 l6 latin6 latin_6"),
    codec("iso8859-11", Single(Iso8859_11), "thai iso_8859_11 iso_8859_11_2001"),
    codec("iso8859-13", Single(Whatwg(ISO_8859_13)), "csiso885913 iso_8859_13 l7 latin7 latin_7"),
    codec("iso8859-14", Single(Whatwg(ISO_8859_14)),
        "csiso885914 iso_8859_14 iso_8859_14_1998 iso_celtic iso_ir_199 l8 latin8 latin_8"),
    codec("iso8859-15", Single(Whatwg(ISO_8859_15)), "csiso885915 iso_8859_15 l9 latin9 latin_9"),
    codec("iso8859-16", Single(Whatwg(ISO_8859_16)),
        "csiso885916 iso_8859_16 iso_8859_16_2001 iso_ir_226 l10 latin10 latin_10"),
    codec("tis-620", Single(Tis620),
        "cstis620 tis620 tis_620_0 tis_620_2529_0 tis_620_2529_1 iso_ir_166"),

    // Windows.
    codec("cp874", Single(Windows(WINDOWS_874)), "874 cswindows874 ms874 windows_874"),
    codec("cp1250", Single(Windows(WINDOWS_1250)), "1250 cswindows1250 windows_1250"),
    codec("cp1251", Single(Windows(WINDOWS_1251)), "1251 cswindows1251 windows_1251"),
    codec("cp1252", Single(Windows(WINDOWS_1252)), "1252 cswindows1252 windows_1252"),
    codec("cp1253", Single(Windows(WINDOWS_1253)), "1253 cswindows1253 windows_1253"),
    codec("cp1254", Single(Windows(WINDOWS_1254)), "1254 cswindows1254 windows_1254"),
    codec("cp1255", Single(Cp1255), "1255 cswindows1255 windows_1255"),
    codec("cp1256", Single(Windows(WINDOWS_1256)), "1256 cswindows1256 windows_1256"),
    codec("cp1257", Single(Windows(WINDOWS_1257)), "1257 cswindows1257 windows_1257"),
    codec("cp1258", Single(Windows(WINDOWS_1258)), "1258 cswindows1258 windows_1258"),

    // DOS.
    codec("cp437", Single(Dos(&DECODING_TABLE_CP437)), "437 cspc8codepage437 ibm437"),
    codec("cp720", Single(Dos(&DECODING_TABLE_CP720)), ""),
    codec("cp737", Single(Dos(&DECODING_TABLE_CP737)), ""),
    codec("cp775", Single(Dos(&DECODING_TABLE_CP775)), "775 cspc775baltic ibm775"),
    codec("cp850", Single(Dos(&DECODING_TABLE_CP850)), "850 cspc850multilingual ibm850"),
    codec("cp852", Single(Dos(&DECODING_TABLE_CP852)), "852 cspcp852 ibm852"),
    codec("cp855", Single(Dos(&DECODING_TABLE_CP855)), "855 csibm855 ibm855"),
    codec("cp857", Single(Cp857), "857 csibm857 ibm857"),
    codec("cp858", Single(Dos(&DECODING_TABLE_CP858)),
        "858 ccsid00858 cp00858 csibm00858 csibm858 ibm00858 ibm858 pc_multilingual_850_euro"),
    codec("cp860", Single(Dos(&DECODING_TABLE_CP860)), "860 csibm860 ibm860"),
    codec("cp861", Single(Dos(&DECODING_TABLE_CP861)), "861 cp_is csibm861 ibm861"),
    codec("cp862", Single(Dos(&DECODING_TABLE_CP862)), "862 cspc862latinhebrew ibm862"),
    codec("cp863", Single(Dos(&DECODING_TABLE_CP863)), "863 csibm863 ibm863"),
    codec("cp864", Single(Cp864), "864 csibm864 ibm864"),
    codec("cp865", Single(Dos(&DECODING_TABLE_CP865)), "865 csibm865 ibm865"),
    codec("cp866", Single(Dos(&DECODING_TABLE_CP866)), "866 csibm866 ibm866"),
    codec("cp869", Single(Cp869), "869 cp_gr csibm869 ibm869"),

    // KOI8 and Macintosh.
    codec("koi8-r", Single(Whatwg(KOI8_R)), "cskoi8r"),
    codec("koi8-u", Single(Koi8U), "cskoi8u"),
    codec("mac-roman", Single(Whatwg(MACINTOSH)), "csmacintosh macintosh mac macroman"),
    codec("mac-cyrillic", Single(Whatwg(X_MAC_CYRILLIC)), "maccyrillic"),

    // Japanese, Korean and Chinese.
    codec("shift_jis", Multi(ShiftJis), "csshiftjis shiftjis sjis s_jis x_mac_japanese"),
    codec("cp932", Multi(Cp932), "932 cswindows31j ms932 mskanji ms_kanji windows_31j"),
    codec("euc_jp", Multi(EucJp), "cseucpkdfmtjapanese eucjp ujis u_jis"),
    codec("euc_kr", Multi(EucKr), "cseuckr euckr x_mac_korean"),
    codec("cp949", Multi(Cp949),
        "949 csksc56011987 iso_ir_149 korean ks_c_5601_1987 ks_c_5601_1989 ksc5601 ks_c_5601 \
         ksc_5601 ksx1001 ks_x_1001 ms949 uhc"),
    codec("gb2312", Multi(Gb2312),
        "chinese csgb2312 csiso58gb231280 euc_cn euccn eucgb2312_cn gb2312_1980 gb2312_80 \
         gb_2312_80 iso_ir_58 x_mac_simp_chinese"),
    codec("gbk", Multi(Gbk), "936 cp936 csgbk ms936 windows_936"),
    codec("gb18030", Multi(Gb18030), "csgb18030 gb18030_2000"),
    codec("big5", Multi(Big5), "big5_tw csbig5 x_mac_trad_chinese"),
    codec("cp950", Multi(Cp950), "950 ms950"),

    // Supported only for files of ASCII bytes.
    codec("big5hkscs", Single(AsciiExcept(b"")), "big5_hkscs csbig5hkscs hkscs"),
    codec("charmap", Single(AsciiExcept(b"")), ""),
    codec("cp856", Single(AsciiExcept(b"")), ""),
    codec("cp1006", Single(AsciiExcept(b"")), ""),
    codec("cp1125", Single(AsciiExcept(b"")), "1125 ibm1125 cp866u ruscii"),
    codec("euc_jis_2004", Single(AsciiExcept(b"")), "jisx0213 eucjis2004 euc_jis2004"),
    codec("euc_jisx0213", Single(AsciiExcept(b"")), "eucjisx0213"),
    codec("hp-roman8", Single(AsciiExcept(b"")), "cp1051 cshproman8 ibm1051 r8 roman8"),
    codec("hz", Single(AsciiExcept(b"~")), "hzgb hz_gb hz_gb_2312"),
    codec("idna", Single(AsciiExcept(b"")), ""),
    codec("iso2022_jp", Single(AsciiExcept(b"\x1B")), "csiso2022jp iso2022jp iso_2022_jp"),
    codec("iso2022_jp_1", Single(AsciiExcept(b"\x1B")), "iso2022jp_1 iso_2022_jp_1"),
    codec("iso2022_jp_2", Single(AsciiExcept(b"\x1B")),
        "csiso2022jp2 iso2022jp_2 iso_2022_jp_2"),
    codec("iso2022_jp_2004", Single(AsciiExcept(b"\x1B")), "iso_2022_jp_2004 iso2022jp_2004"),
    codec("iso2022_jp_3", Single(AsciiExcept(b"\x1B")), "iso2022jp_3 iso_2022_jp_3"),
    codec("iso2022_jp_ext", Single(AsciiExcept(b"\x1B")), "iso2022jp_ext iso_2022_jp_ext"),
    codec("iso2022_kr", Single(AsciiExcept(b"\x0E\x0F\x1B")),
        "csiso2022kr iso2022kr iso_2022_kr"),
    codec("johab", Single(AsciiExcept(b"")), "cp1361 ms1361"),
    codec("koi8-t", Single(AsciiExcept(b"")), ""),
    codec("kz1048", Single(AsciiExcept(b"")), "cskz1048 kz_1048 rk1048 strk1048_2002"),
    codec("mac-arabic", Single(AsciiExcept(b"")), ""),
    codec("mac-croatian", Single(AsciiExcept(b"")), ""),
    codec("mac-farsi", Single(AsciiExcept(b"")), ""),
    codec("mac-greek", Single(AsciiExcept(b"")), "macgreek"),
    codec("mac-iceland", Single(AsciiExcept(b"")), "maciceland"),
    codec("mac-latin2", Single(AsciiExcept(b"")), "maccentraleurope mac_centeuro maclatin2"),
    codec("mac-romanian", Single(AsciiExcept(b"")), ""),
    codec("mac-turkish", Single(AsciiExcept(b"")), "macturkish"),
    codec("palmos", Single(AsciiExcept(b"")), ""),
    codec("ptcp154", Single(AsciiExcept(b"")), "csptcp154 pt154 cp154 cyrillic_asian"),
    codec("raw-unicode-escape", Single(AsciiExcept(b"\\")), ""),
    codec("unicode-escape", Single(AsciiExcept(b"\\")), ""),
    codec("utf-7", Single(AsciiExcept(b"+")),
        "csunicode11utf7 csutf7 u7 utf7 unicode_1_1_utf_7"),
    codec("shift_jis_2004", Single(JisRoman), "shiftjis2004 sjis_2004 s_jis_2004"),
    codec("shift_jisx0213", Single(JisRoman), "shiftjisx0213 sjisx0213 s_jisx0213"),

    // Known only by their byte order marks. That of UTF-32-LE starts with that of UTF-16-LE.
    codec("utf-32-le", Wide(Utf32Le), ""),
    codec("utf-32-be", Wide(Utf32Be), ""),
    codec("utf-16-le", Wide(Utf16Le), ""),
    codec("utf-16-be", Wide(Utf16Be), ""),
];
