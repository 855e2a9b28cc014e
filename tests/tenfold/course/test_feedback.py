from tests.classroom import doing, script


def test_a_student_s_message_stays_text_on_their_page(classroom):
    classroom.hand_in("ann", script(posterior=doing("raise ValueError('<b>bold</b>')")))
    classroom.grade()
    page = classroom.page("ann")
    assert "<code>raise ValueError(&#39;&lt;b&gt;bold" in page
    assert "<b>" not in page
