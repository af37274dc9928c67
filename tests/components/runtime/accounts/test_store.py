"""The store of accounts, which Prosody writes too."""

from components.runtime.accounts.store import AccountStore

# As Prosody leaves it when a chat client changes the password. The keys are those of "pencil" with this salt.
BY_PROSODY = """return {
	["iteration_count"] = 4096;
	["salt"] = "0f3c2a1e-7b5d-4c69-8e21-d4a6b9f07c35";
	["stored_key"] = "43278ae21b3b76990acf0ef0c130f7e2422b9ab0";
};
"""


def test_an_account_that_prosody_has_rewritten_is_read(tmp_path):
    (store := AccountStore(tmp_path, "club.example")).write("ada", "a password")
    (tmp_path / "club%2eexample/accounts/ada.dat").write_text(BY_PROSODY)
    assert (store.accepts("ada", "pencil"), store.accepts("ada", "a password")) == (True, False)


def test_names_are_listed_as_they_were_given_and_no_draft_is_left(tmp_path):
    store, names = AccountStore(tmp_path, "club.example"), {"jean.luc", "zoë", "100%"}
    for name in (*names, *names):
        store.write(name, "a password", replace=True)
    assert (store.names(), len([*tmp_path.glob("*/accounts/*")])) == (names, 3)
    assert (store.has("x" * 1000), store.salt("ben")) == (False, None)
