package display

import "testing"

func TestUsersTextStaysText(t *testing.T) {
	for got, want := range map[string]string{
		Text("a\x1b[2Jb\r\nc\td\re\u202e\u009b"): `a\x1b[2Jb` + "\nc\td" + `\x0de\u202e\u009b`,
		Text("我想 👍"):                             "我想 👍",
		Line(" one\n two\tthree ", 0):            "one two three",
		Line("我想修改收货地址", 4):                      "我想修…",
		Shell("cases/3f.yaml"):                   "cases/3f.yaml",
		Shell("it's $(x)"):                       `'it'\''s $(x)'`,
		Shell(""):                                "''",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
