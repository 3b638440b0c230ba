package names_test

import (
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/names"
)

func TestCompose(t *testing.T) {
	for typed, want := range map[string]string{
		"a\u030a O\u0308":                "å Ö",
		"e\u0323\u0302 e\u0302\u0323":    "ệ ệ",
		"q\u0308":                        "q\u0308",
		"Αθη\u0301να":                    "Αθήνα",
		"И\u0306ошкар":                   "Йошкар",
		"\u1109\u1165\u110b\u116e\u11af": "서울",
		"か\u3099":                        "が",
	} {
		if got := names.Compose(typed); got != want {
			t.Errorf("%+q gave %+q, want %+q", typed, got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	towns := slices.Values([]string{"Göteborg", "Götene", "Volos, Greece", "Anna_Karenina", "Łódź", "Βόλος"})
	for typed, want := range map[string]string{
		"Goteborg":     `; did you mean "Göteborg"?`,
		"volos":        `; did you mean "Volos, Greece"?`,
		"anna karenin": `; did you mean "Anna_Karenina"?`,
		"lodz":         `; did you mean "Łódź"?`,
		"ΒΟΛΟΣ":        `; did you mean "Βόλος"?`,
		"Oslo":         "",
	} {
		if got := names.Suggest(typed, towns); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}
