Attribute VB_Name = "pysheet"
Option Explicit

' Keep this file ASCII: other characters do not survive. Messages come from cells.

Private lastButton As String
Private lastFinished As Double

Private Sub Press(ByVal button As String)
    ' The second half of a double click arrives just after the first half has been answered.
    If button = lastButton And Abs(Timer - lastFinished) < 0.5 Then Exit Sub
    On Error GoTo NotSetUp
    ' Called by name, the add-in needs no VBA reference. It gives -1 if Python fails on Windows.
    If Application.Run("xlwings.xlam!RunPython", "import pysheet; pysheet.click('" & button & "')") = -1 Then GoTo NotSetUp
    lastButton = button
    lastFinished = Timer
    Exit Sub
NotSetUp:
    MsgBox ThisWorkbook.Names("pysheet_setup_help").RefersToRange.Value, vbExclamation, "pysheet"
End Sub
